import { findInstallation, finishDeletions } from "@penstock/db";
import type { Backend } from "@penstock/lifecycle";
import type { Log } from "@penstock/service";
import { checkStore, type ObjectStore } from "@penstock/storage";
import type { ReconcileEnv } from "./config.ts";

/** What a run or an erasure is handed. */
export interface Parts extends Pick<Backend, "db" | "queues" | "relay" | "complain"> {
  store: ObjectStore;
  config: ReconcileEnv;
  log: Log;
  /** Aborts when the service stops, or when this replica has lost its lock. */
  signal: AbortSignal;
}

/** A disk can be unmounted at any time, so this comes before every page of changes. */
export async function confirmStore({ db, store }: Parts): Promise<void> {
  await checkStore(store, () => findInstallation(db));
}

export function remover(parts: Parts): (keys: string[]) => Promise<void> {
  return async (keys) => {
    parts.signal.throwIfAborted();
    await confirmStore(parts);
    await parts.store.delete(keys);
  };
}

/** Deletes the objects whose rows are marked, of one tenant or of all. */
export function deleteMarked(parts: Parts, tenantId?: string): Promise<void> {
  return finishDeletions(parts.db, remover(parts), tenantId);
}

/** Runs paged work to its end, or to the signal, and adds up what its pages did. */
export async function sumPages({ signal }: Parts, pages: AsyncIterable<number>): Promise<number> {
  let sum = 0;
  for await (const count of pages) {
    signal.throwIfAborted();
    sum += count;
  }
  return sum;
}
