import type { ItemState } from "@penstock/contracts";
import { grouped, StatementTooSlow, sql, untilWritten } from "@penstock/postgres";
import type { Job } from "@penstock/queue";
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
import type { Handled, Handler, RunningAttempt } from "./handler.ts";
import type { Lease, StopSignals } from "./hold-lease.ts";

const BUG: Outcome = {
  is: "retry",
  cause: "failure",
  reason: {
    code: "internal_error",
    message: "Something went wrong in the worker. Its log has the error, under this item's trace id.",
  },
};

const TOO_SLOW: Outcome = {
  is: "retry",
  cause: "failure",
  reason: { code: "database_timeout", message: "Postgres took too long over a statement for this item." },
};

/** Rolls back a transaction that has written the effect of an attempt which rescue had ended. */
class StaleEffect extends Error {}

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

function expectTooSlow(error: unknown): StatementTooSlow {
  if (error instanceof StatementTooSlow) return error;
  throw error;
}

/** What a job was admitted with. */
type Admitted = Pick<RunningAttempt, "permit" | "slot" | "small">;

/** Gives the function that takes one job through start, handler and finish. It gives false for a job that started nothing. */
export function attemptRunner(parts: RunnerParts): (job: Job, admitted: Admitted) => Promise<boolean> {
  const { workerId, handler, backend, lease, policy, log } = parts;
  const { db, relay, leaseMs, complain } = backend;
  const start = grouped((starts: Start[]) => startAttempts(db, workerId, starts, handler.columns));
  const loadBatch = grouped((ids: string[]) => findBatchSetups(db, ids));
  const batches = new LRUCache<string, Promise<BatchSetup>>({ max: 10_000, memoMethod: loadBatch });

  function recordEndings(endings: Ending[]): Promise<(ItemState | undefined)[]> {
    const { commit } = handler;
    const effective = endings.filter((ending) => ending.effect !== undefined);
    const finishes = (): Finish[] => endings.map((ending) => ending.finish);
    if (!commit || effective.length === 0) return finishAttempts(db, finishes());
    return db
      .transaction(async (tx) => {
        const replacements = await commit(
          tx,
          effective.map((ending) => ending.effect),
        );
        for (const [index, ending] of effective.entries()) {
          const replacement = replacements[index];
          if (replacement) ending.finish = decide(ending.item, replacement, policy);
        }
        const states = await finishAttempts(tx, finishes());
        // Such an item may have been erased since, so its attempt must leave nothing behind.
        const stale = endings.filter((ending, index) => ending.effect !== undefined && !states[index]);
        for (const ending of stale) ending.effect = undefined;
        if (stale.length > 0) throw new StaleEffect();
        return states;
      })
      .catch((error: unknown) =>
        error instanceof StaleEffect ? recordEndings(endings) : Promise.reject(error),
      );
  }
  const end = grouped(recordEndings);

  /** Without these writes an item could not even fail, so the slot waits for them however slow they are. */
  const insist = <T>(write: () => Promise<T>): Promise<T> =>
    untilWritten(write, leaseMs, (error) => complain("could not record an item's failure", error));
  const startBare = grouped((starts: Start[]) => startAttempts(db, workerId, starts, sql`null as nothing`));

  /** Counts a failure for an item whose handler never ran, because what it needs was too slow to read. */
  async function failUnread(item: RunningItem | undefined, error: StatementTooSlow): Promise<void> {
    if (!item) return;
    log.error({ err: error, item: item.id }, "could not start an attempt");
    await insist(() => end({ item, finish: { stages: [], ...decide(item, TOO_SLOW, policy) } }));
    relay.kick();
  }

  async function attempt(item: RunningItem, admitted: Admitted, signals: StopSignals): Promise<void> {
    const { signal, urgentSignal } = signals;
    const batch = await batches.memo(item.batchId).catch(expectTooSlow);
    if (batch instanceof StatementTooSlow) {
      batches.delete(item.batchId);
      return failUnread(item, batch);
    }
    const watch = observeAttempt(log, handler, item, batch);
    const blame = (error: unknown): Outcome => {
      watch.crashed(error);
      return error instanceof StatementTooSlow ? TOO_SLOW : BUG;
    };

    const { effect, ...outcome }: Handled<unknown> = await watch
      .within(() =>
        handler.run({
          item,
          batch,
          signal,
          urgentSignal,
          stage: watch.stage,
          ended: watch.ended,
          ...admitted,
        }),
      )
      .catch((error: unknown) => (signal.aborted ? INTERRUPTED : blame(error)));

    const ending = { item, effect, finish: { stages: watch.stages, ...decide(item, outcome, policy) } };
    const state = await end(ending).catch((error: unknown) => {
      ending.finish = { stages: [], ...decide(item, blame(error), policy) };
      return insist(() => end({ item, finish: ending.finish }));
    });
    watch.end(state && { state, reason: state === "cancelled" ? undefined : ending.finish.reason });
    if (ending.finish.state === "retryable") relay.kick();
  }

  return async (job, admitted) => {
    const wanted = { id: job.itemId, dispatch: job.dispatch };
    const item = await start(wanted).catch(expectTooSlow);
    if (item instanceof StatementTooSlow) await failUnread(await insist(() => startBare(wanted)), item);
    else if (item) await lease.guard(item, (signals) => attempt(item, admitted, signals));
    return item !== undefined;
  };
}
