import { type Database, untilWritten } from "@penstock/postgres";
import { repeat } from "@penstock/service";
import type { RunningItem } from "../attempts/attempts.ts";
import { endLease, renewLease, type WorkerIdentity } from "../attempts/leases.ts";

export interface Lease {
  /** Runs an attempt with a signal that aborts if its item is cancelled or taken away. */
  guard<T>(item: RunningItem, work: (signal: AbortSignal) => Promise<T>): Promise<T>;
  abortAll(): void;
  end(): Promise<void>;
}

/** Renews the worker's lease in Postgres until `end`, so that rescue leaves its attempts alone. */
export async function holdLease(
  db: Database,
  worker: WorkerIdentity,
  onError: (error: unknown) => void,
): Promise<Lease> {
  const attempts = new Map<RunningItem, AbortController>();
  let abortedAll = false;

  async function renew(): Promise<void> {
    // An attempt that starts during the renewal is not in its answer, and must not be taken for lost.
    const asked = [...attempts];
    const held = await renewLease(db, worker);
    const wanted = new Set(
      held.filter((each) => !each.cancelling).map((each) => `${each.id}.${each.attempt}`),
    );
    for (const [item, controller] of asked) if (!wanted.has(`${item.id}.${item.attempt}`)) controller.abort();
  }

  await untilWritten(renew, worker.leaseMs / 10, onError);
  // A renewal is also how a running item hears that it was cancelled.
  const renewal = repeat(worker.leaseMs / 10, renew, onError);
  return {
    async guard(item, work) {
      const controller = new AbortController();
      if (abortedAll) controller.abort();
      attempts.set(item, controller);
      return work(controller.signal).finally(() => attempts.delete(item));
    },
    abortAll() {
      abortedAll = true;
      for (const controller of attempts.values()) controller.abort();
    },
    async end() {
      await renewal.stop();
      await endLease(db, worker.id).catch(onError);
    },
  };
}
