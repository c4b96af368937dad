import { type Database, untilWritten } from "@penstock/postgres";
import { repeat } from "@penstock/service";
import type { RunningItem } from "../attempts/attempts.ts";
import { endLease, renewLease, type WorkerIdentity } from "../attempts/leases.ts";
import type { RunningAttempt } from "./handler.ts";

export type StopSignals = Pick<RunningAttempt, "signal" | "urgentSignal">;

interface Stopper {
  stop: AbortController;
  urgent: AbortController;
}

function stopUrgently({ stop, urgent }: Stopper): void {
  stop.abort();
  urgent.abort();
}

export interface Lease {
  /** Runs an attempt with signals that abort if its item is cancelled or taken away. */
  guard<T>(item: RunningItem, work: (signals: StopSignals) => Promise<T>): Promise<T>;
  abortAll(): void;
  end(): Promise<void>;
}

/** Renews the worker's lease in Postgres until `end`, so that rescue leaves its attempts alone. */
export async function holdLease(
  db: Database,
  worker: WorkerIdentity,
  onError: (error: unknown) => void,
): Promise<Lease> {
  const attempts = new Map<RunningItem, Stopper>();
  let abortedAll = false;

  async function renew(): Promise<void> {
    // An attempt that starts during the renewal is not in its answer, and must not be taken for lost.
    const asked = [...attempts];
    const held = await renewLease(db, worker);
    const byName = new Map(held.map((each) => [`${each.id}.${each.attempt}`, each]));
    for (const [item, stopper] of asked) {
      const attempt = byName.get(`${item.id}.${item.attempt}`);
      if (!attempt || attempt.erasing) stopUrgently(stopper);
      else if (attempt.cancelling) stopper.stop.abort();
    }
  }

  await untilWritten(renew, worker.leaseMs / 10, onError);
  // A renewal is also how a running item hears that it was cancelled.
  const renewal = repeat(worker.leaseMs / 10, renew, onError);
  return {
    async guard(item, work) {
      const stopper = { stop: new AbortController(), urgent: new AbortController() };
      if (abortedAll) stopUrgently(stopper);
      attempts.set(item, stopper);
      return work({ signal: stopper.stop.signal, urgentSignal: stopper.urgent.signal }).finally(() =>
        attempts.delete(item),
      );
    },
    abortAll() {
      abortedAll = true;
      for (const stopper of attempts.values()) stopUrgently(stopper);
    },
    async end() {
      await renewal.stop();
      await endLease(db, worker.id).catch(onError);
    },
  };
}
