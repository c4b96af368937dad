import { randomBytes } from "node:crypto";
import { hostname } from "node:os";
import type { Clearance, Job } from "@penstock/queue";
import { meter, type Service, type ServiceEnv, type Started, within } from "@penstock/service";
import { isSuspect, type RetryEnv } from "../attempts/outcome.ts";
import type { Backend } from "../backend.ts";
import { attemptRunner } from "./attempt-runner.ts";
import type { Handler } from "./handler.ts";
import { holdLease } from "./hold-lease.ts";

const HELD_BACK_MS = 1000;
/** A weight is about four bytes of memory. Once the slots hold 60 MB, only items that add little may start. */
const MAX_RUNNING_WEIGHT = 15_000_000;
const HEAVY = 25_000;

type WorkerConfig = ServiceEnv & RetryEnv;

/** Makes this process a worker: it holds a lease, takes jobs of the handler's kind, and records their attempts. */
export async function startWorker(
  { config, log }: Service<WorkerConfig>,
  backend: Backend,
  slots: number,
  handler: Handler,
): Promise<Started> {
  const { db, queues, complain } = backend;
  const kind = handler.name;
  const workerId = `${hostname()}-${process.pid}-${randomBytes(3).toString("hex")}`;
  const identity = { id: workerId, kind, slots, abilities: handler.abilities, leaseMs: backend.leaseMs };
  const lease = await holdLease(db, identity, (error) => complain("could not renew the lease", error));
  const runAttempt = attemptRunner({ workerId, handler, backend, lease, policy: config, log });
  /** Redis can hand out a job again while it runs here, after a restart or a lost lock. */
  const running = new Set<string>();
  let runningSuspect = false;
  let runningWeight = 0;

  async function admit(tenantId: string, job: Job): Promise<Clearance> {
    const permit = await handler.admit(tenantId, job);
    if (permit && "waitMs" in permit) return permit;
    const suspect = isSuspect(job.losses, config);
    const tooHeavy = job.weight > HEAVY && runningWeight > MAX_RUNNING_WEIGHT;
    if (tooHeavy || (suspect && runningSuspect)) {
      await permit?.release();
      return { waitMs: HELD_BACK_MS };
    }
    if (suspect) runningSuspect = true;
    runningWeight += job.weight;

    return {
      async run(slot) {
        const name = `${job.itemId}.${job.dispatch}`;
        let started = false;
        if (!running.has(name)) {
          running.add(name);
          // This throws only for a bug. The process then exits, so that rescue ends the attempt and the item is not stuck.
          started = await runAttempt(job, { permit, slot, small: job.small ?? false });
          running.delete(name);
        }
        if (suspect) runningSuspect = false;
        runningWeight -= job.weight;
        await permit?.release();
        return started;
      },
    };
  }

  const dispatcher = queues.dispatch({
    kind,
    slots,
    overflow: handler.overflow,
    admit,
    onError: (error) => complain("Redis is unavailable", error),
  });

  meter()
    .createObservableGauge("penstock.slots.busy", { description: "This process's slots that hold a job" })
    .addCallback((gauge) => gauge.observe(dispatcher.busySlots(), { kind }));
  meter()
    .createObservableGauge("penstock.overflow", { description: "Running jobs that have left their slots" })
    .addCallback((gauge) => gauge.observe(dispatcher.inOverflow(), { kind }));

  return {
    checks: { postgres: db.ping, redis: queues.ping },
    async stop() {
      const drained = dispatcher.stop();
      await within(handler.drainMs, drained);
      lease.abortAll();
      await drained;
      await lease.end();
      await handler.close();
      await backend.close();
    },
  };
}
