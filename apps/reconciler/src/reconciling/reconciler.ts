import { findInstallation, finishDeletions } from "@penstock/db";
import type { Backend } from "@penstock/lifecycle";
import type { Log } from "@penstock/service";
import { checkStore, type ObjectStore } from "@penstock/storage";
import type { ReconcileEnv } from "./config.ts";

/** What a run or an erasure is handed. */
export interface Reconciler extends Pick<Backend, "db" | "queues" | "relay" | "complain"> {
  store: ObjectStore;
  config: ReconcileEnv;
  log: Log;
  /** Aborts when the service stops, or when this replica has lost its lock. */
  signal: AbortSignal;
}

/** A disk can be unmounted at any time, so this comes before every page of changes. */
export async function confirmStore({ db, store }: Reconciler): Promise<void> {
  await checkStore(store, () => findInstallation(db));
}

export function remover(reconciler: Reconciler): (keys: string[]) => Promise<void> {
  return async (keys) => {
    reconciler.signal.throwIfAborted();
    await confirmStore(reconciler);
    await reconciler.store.delete(keys);
  };
}

/** Deletes the objects whose rows are marked, of one tenant or of all. */
export function deleteMarked(reconciler: Reconciler, tenantId?: string): Promise<void> {
  return finishDeletions(reconciler.db, remover(reconciler), tenantId);
}

/** Runs paged work to its end, or to the signal, and adds up what its pages did. */
export async function sumPages({ signal }: Reconciler, pages: AsyncIterable<number>): Promise<number> {
  let sum = 0;
  for await (const count of pages) {
    signal.throwIfAborted();
    sum += count;
  }
  return sum;
}
