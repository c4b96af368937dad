import type { Reason } from "@penstock/contracts";
import { type BatchSetup, findBatchSetups } from "../batches/batches.ts";
import type { Engine, Reconciler } from "../kind.ts";
import { findBusyQueues, refillAllQueues, refillQueue } from "../outbox/outbox.ts";
import { traceRescue } from "../telemetry/attempt-trace.ts";
import { countEnd } from "../telemetry/item-metrics.ts";
import { finishAttempts } from "./attempts.ts";
import { findDeadAttempts } from "./leases.ts";
import { decide, type Outcome, type RetryEnv } from "./outcome.ts";

const DEAD_PAGE = 1000;

const WORKER_LOST: Reason = {
  code: "worker_lost",
  message: "The worker died, or stopped answering, while it ran this item.",
};
const LOST: Outcome = { is: "retry", cause: "loss", reason: WORKER_LOST };

/** Ends the attempts of workers whose lease has run out. */
export function deadAttemptRescue(
  { db, kinds, relay, leaseMs, log }: Reconciler,
  policy: RetryEnv,
): () => Promise<void> {
  /** While Postgres is away workers cannot renew, so it must have answered for a whole lease before any is judged. */
  let reachedSince = Date.now();
  let lastReached = Date.now();
  return async () => {
    const dead = await findDeadAttempts(db, leaseMs, DEAD_PAGE).catch((error: unknown) => {
      lastReached = 0;
      throw error;
    });
    if (Date.now() - lastReached > leaseMs / 2) reachedSince = Date.now();
    lastReached = Date.now();
    if (dead.length === 0 || Date.now() - reachedSince < leaseMs) return;
    const batches = await findBatchSetups(
      db,
      dead.map((item) => item.batchId),
    );
    const states = await finishAttempts(
      db,
      dead.map((item) => decide(item, LOST, policy)),
    );
    for (const [index, item] of dead.entries()) {
      const state = states[index];
      if (!state) continue;
      const ended = { state, reason: state === "cancelled" ? undefined : WORKER_LOST };
      countEnd(kinds[item.kind], batches[index] as BatchSetup, ended);
      traceRescue(item, ended);
    }
    relay.kick();
    log.warn({ attempts: dead.length }, "ended the attempts of dead workers");
  };
}

/** Gives Redis back the jobs that it has lost. A tenant that has waiting items but is not in the ready set has lost them. */
export async function refillQueues({ db, queues, kinds, relay }: Engine): Promise<void> {
  await queues.restoreIfLost(() => refillAllQueues(db));
  const busy = await findBusyQueues(db);
  for (const { name: kind } of Object.values(kinds)) {
    const expected = busy.filter((queue) => queue.kind === kind);
    const present = await queues.readySet(kind).has(expected.map((queue) => queue.tenantId));
    for (const [index, queue] of expected.entries()) if (!present[index]) await refillQueue(db, queue);
  }
  relay.kick();
}
