import type { ItemState } from "@penstock/contracts";
import { grouped } from "@penstock/postgres";
import type { Job, Permit } from "@penstock/queue";
import type { Log } from "@penstock/service";
import { LRUCache } from "lru-cache";
import {
  type Finish,
  finishAttempts,
  type RunningItem,
  type Start,
  startAttempts,
} from "../attempts/attempts.ts";
import { decide, INTERRUPTED, type Outcome, type RetryEnv } from "../attempts/outcome.ts";
import type { Backend } from "../backend.ts";
import { type BatchSetup, findBatchSetups } from "../batches/batches.ts";
import { observeAttempt } from "../telemetry/observe-attempt.ts";
import type { Handled, Handler } from "./handler.ts";
import type { Lease } from "./hold-lease.ts";

const BUG: Outcome = {
  is: "retry",
  cause: "failure",
  reason: {
    code: "internal_error",
    message: "Something went wrong in the worker. Its log has the error, under this item's trace id.",
  },
};

interface Ending {
  item: RunningItem;
  finish: Finish;
  effect?: unknown;
}

interface RunnerParts {
  workerId: string;
  handler: Handler;
  backend: Backend;
  lease: Lease;
  policy: RetryEnv;
  log: Log;
}

/** Gives the function that takes one job through start, handler and finish. */
export function attemptRunner(parts: RunnerParts): (job: Job, permit: Permit | undefined) => Promise<void> {
  const { workerId, handler, backend, lease, policy, log } = parts;
  const { db, relay } = backend;
  const start = grouped((starts: Start[]) => startAttempts(db, workerId, starts, handler.columns));
  const loadBatch = grouped((ids: string[]) => findBatchSetups(db, ids));
  const batches = new LRUCache<string, Promise<BatchSetup>>({ max: 10_000, memoMethod: loadBatch });

  function recordEndings(endings: Ending[]): Promise<(ItemState | undefined)[]> {
    const { commit } = handler;
    const effective = endings.filter((ending) => ending.effect !== undefined);
    const finishes = (): Finish[] => endings.map((ending) => ending.finish);
    if (!commit || effective.length === 0) return finishAttempts(db, finishes());
    return db.transaction(async (tx) => {
      const replacements = await commit(
        tx,
        effective.map((ending) => ending.effect),
      );
      for (const [index, ending] of effective.entries()) {
        const replacement = replacements[index];
        if (replacement) ending.finish = decide(ending.item, replacement, policy);
      }
      return finishAttempts(tx, finishes());
    });
  }
  const end = grouped(recordEndings);

  async function attempt(item: RunningItem, permit: Permit | undefined, signal: AbortSignal): Promise<void> {
    const batch = await batches.memo(item.batchId);
    const watch = observeAttempt(log, handler, item, batch);
    const blame = (error: unknown): Outcome => {
      watch.crashed(error);
      return BUG;
    };

    const { effect, ...outcome }: Handled<unknown> = await watch
      .within(() => handler.run({ item, batch, permit, signal, stage: watch.stage, ended: watch.ended }))
      .catch((error: unknown) => (signal.aborted ? INTERRUPTED : blame(error)));

    const ending = { item, effect, finish: { stages: watch.stages, ...decide(item, outcome, policy) } };
    const state = await end(ending).catch((error: unknown) => {
      ending.finish = { stages: [], ...decide(item, blame(error), policy) };
      return end({ item, finish: ending.finish });
    });
    watch.end(state && { state, reason: state === "cancelled" ? undefined : ending.finish.reason });
    if (ending.finish.state === "retryable") relay.kick();
  }

  return async (job, permit) => {
    const item = await start({ id: job.itemId, dispatch: job.dispatch });
    if (item) await lease.guard(item, (signal) => attempt(item, permit, signal));
  };
}
