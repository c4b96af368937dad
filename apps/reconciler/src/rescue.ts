import { Kind, type Reason } from "@penstock/contracts";
import {
  discardBatch,
  findAbandonedBatches,
  findBusyQueues,
  findDeadAttempts,
  finishAttempts,
  refillAllQueues,
  refillQueue,
  unblockDocuments,
} from "@penstock/db";
import {
  type Backend,
  countEnd,
  decide,
  type Outcome,
  type RetryEnv,
  traceRescue,
} from "@penstock/lifecycle";
import { type Duty, type Log, repeat, together } from "@penstock/service";

const DEAD_PAGE = 1000;
/** An import that has written no page for this long has lost its ingest process. */
const ABANDONED_MS = 600_000;

const WORKER_LOST: Reason = {
  code: "worker_lost",
  message: "The worker died, or stopped answering, while it ran this item.",
};
const LOST: Outcome = { is: "retry", cause: "loss", reason: WORKER_LOST };

/** Ends the attempts of workers whose lease has run out. */
function deadAttemptRescue({ db, leaseMs }: Backend, policy: RetryEnv, log: Log): () => Promise<void> {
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
    const states = await finishAttempts(
      db,
      dead.map((item) => decide(item, LOST, policy)),
    );
    for (const [index, item] of dead.entries()) {
      const state = states[index];
      if (!state) continue;
      const ended = { state, reason: state === "cancelled" ? undefined : WORKER_LOST };
      countEnd(item, ended);
      traceRescue(item, ended);
    }
    log.warn({ attempts: dead.length }, "ended the attempts of dead workers");
  };
}

/** Gives Redis back the jobs that it has lost. A tenant with jobs is always in the ready set, so one look per kind tells. */
async function refillQueues({ db, queues }: Backend): Promise<void> {
  await queues.restoreIfLost(() => refillAllQueues(db));
  const busy = await findBusyQueues(db);
  for (const kind of Kind.options) {
    const expected = busy.filter((queue) => queue.kind === kind);
    const present = await queues.readySet(kind).has(expected.map((queue) => queue.tenantId));
    for (const [index, queue] of expected.entries()) if (!present[index]) await refillQueue(db, queue);
  }
}

async function discardAbandonedImports({ db }: Backend): Promise<void> {
  for (const id of await findAbandonedBatches(db, ABANDONED_MS)) await discardBatch(db, id);
}

/** Each duty has its own timer, so that none waits for another. All are safe to repeat, and to run in many replicas. */
export function startRescue(backend: Backend, policy: RetryEnv, log: Log): Duty {
  const tickMs = backend.leaseMs / 10;
  const duty = (name: string, everyMs: number, work: () => Promise<void>): Duty =>
    repeat(
      everyMs,
      () => work().finally(backend.relay.kick),
      (error) => backend.complain(`could not ${name}`, error),
    );
  return together([
    duty("end dead attempts", tickMs, deadAttemptRescue(backend, policy, log)),
    duty("refill queues", 2 * tickMs, () => refillQueues(backend)),
    duty("unblock documents", tickMs, () => unblockDocuments(backend.db)),
    duty("discard abandoned imports", 60 * tickMs, () => discardAbandonedImports(backend)),
  ]);
}
