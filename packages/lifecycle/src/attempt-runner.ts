import type { ItemState } from "@penstock/contracts";
import {
  type BatchOrders,
  type Finish,
  findBatchOrders,
  finishAttempts,
  grouped,
  type RunningItem,
  type Start,
  startAttempts,
} from "@penstock/db";
import type { Job, Permit } from "@penstock/queue";
import { type Log, traceIdOf } from "@penstock/service";
import { LRUCache } from "lru-cache";
import { traceAttempt } from "./attempt-trace.ts";
import type { Backend } from "./backend.ts";
import type { Ended, Handled, Handler } from "./handler.ts";
import type { Lease } from "./lease.ts";
import { decide, INTERRUPTED, type Outcome, type RetryEnv } from "./outcome.ts";

const BUG: Outcome = {
  is: "retry",
  cause: "failure",
  reason: {
    code: "internal_error",
    message: "Something went wrong in the worker. Its log has the error, under this item's trace id.",
  },
};

interface Ending<Effect> {
  item: RunningItem;
  finish: Finish;
  effect?: Effect;
}

export interface RunnerParts<Effect> {
  workerId: string;
  handler: Handler<Effect>;
  backend: Backend;
  lease: Lease;
  policy: RetryEnv;
  log: Log;
}

/** Gives the function that takes one job through start, handler and finish. */
export function attemptRunner<Effect>(
  parts: RunnerParts<Effect>,
): (job: Job, permit: Permit | undefined) => Promise<void> {
  const { workerId, handler, backend, lease, policy, log } = parts;
  const { db, relay } = backend;
  const start = grouped((starts: Start[]) => startAttempts(db, workerId, starts));
  const loadOrders = grouped((ids: string[]) => findBatchOrders(db, ids));
  const orders = new LRUCache<string, BatchOrders>({
    max: 10_000,
    fetchMethod: loadOrders,
    ignoreFetchAbort: true,
  });

  const end = grouped((endings: Ending<Effect>[]): Promise<(ItemState | undefined)[]> => {
    const { commit } = handler;
    const effective = endings.filter((ending) => ending.effect !== undefined);
    const finishes = (): Finish[] => endings.map((ending) => ending.finish);
    if (!commit || effective.length === 0) return finishAttempts(db, finishes());
    return db.transaction(async (tx) => {
      const replacements = await commit(
        tx,
        effective.map((ending) => ending.effect as Effect),
      );
      for (const [index, ending] of effective.entries()) {
        const replacement = replacements[index];
        if (replacement) ending.finish = decide(ending.item, replacement, policy);
      }
      return finishAttempts(tx, finishes());
    });
  });

  async function attempt(item: RunningItem, permit: Permit | undefined, signal: AbortSignal): Promise<void> {
    const trace = traceAttempt(handler.kind, item);
    const about = {
      tenant: item.tenantId,
      batch: item.batchId,
      item: item.id,
      attempt: item.attempt,
      traceId: traceIdOf(item.id),
    };
    const blame = (error: unknown): Outcome => {
      log.error({ ...about, err: error }, "attempt crashed");
      return BUG;
    };

    let announce = (_: Ended | undefined): void => {};
    const ended = new Promise<Ended | undefined>((resolve) => {
      announce = resolve;
    });

    const { effect, ...outcome }: Handled<Effect> = await trace
      .within(async () => {
        const batch = await orders.forceFetch(item.batchId);
        return handler.run({ item, batch, permit, signal, stage: trace.stage, ended });
      })
      .catch((error: unknown) => (signal.aborted ? INTERRUPTED : blame(error)));

    const ending: Ending<Effect> = {
      item,
      effect,
      finish: { ...decide(item, outcome, policy), stages: trace.stages },
    };
    const state = await end(ending).catch((error: unknown) => {
      ending.finish = decide(item, blame(error), policy);
      return end({ item, finish: ending.finish });
    });
    const { finish } = ending;
    trace.end(finish);
    announce(state && { state, reason: finish.reason });
    if (finish.state === "retryable") relay.kick();
    if (state === undefined) return log.warn(about, "attempt ended after it was fenced off");
    log[state === "succeeded" ? "debug" : "info"](
      { ...about, state, reason: finish.reason?.code },
      "attempt ended",
    );
  }

  return async (job, permit) => {
    const item = await start({ id: job.itemId, dispatch: job.dispatch });
    if (item) await lease.guard(item, (signal) => attempt(item, permit, signal));
  };
}
