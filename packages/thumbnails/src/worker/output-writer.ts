import type { Backend } from "@penstock/engine";
import { throughOutage } from "@penstock/postgres";
import type { ObjectStore } from "@penstock/storage";
import { deleteAbandoned } from "../objects/deletions.ts";
import type { ImageAttempt } from "./attempt.ts";
import { countWritten } from "./output-metrics.ts";
import type { OutputObject } from "./output-objects.ts";

/** Writes outputs for an attempt, and takes them back if it turns out that rescue had ended that attempt. */
export type PutOutputs = (attempt: ImageAttempt, objects: OutputObject[]) => Promise<void>;

export function outputWriter(
  { db, leaseMs, complain }: Backend,
  store: ObjectStore,
): { put: PutOutputs; close(): Promise<unknown> } {
  const watched = new Set<Promise<void>>();

  async function takeBackIfLost({ ended }: ImageAttempt, keys: string[]): Promise<void> {
    if (await ended) return;
    await throughOutage(() => deleteAbandoned({ db, store, leaseMs }, keys)).catch((error) =>
      complain("could not delete the outputs of a lost attempt; a reconciliation will report them", error),
    );
  }

  return {
    async put(attempt, objects) {
      const watch = takeBackIfLost(
        attempt,
        objects.map(({ key }) => key),
      ).finally(() => watched.delete(watch));
      watched.add(watch);
      attempt.signal.throwIfAborted();
      await store.put(objects);
      countWritten(attempt, objects);
    },
    close: () => Promise.all(watched),
  };
}
