import { createHash } from "node:crypto";
import { type ObjectStore, StorageError } from "@penstock/storage";
import pMap from "p-map";
import type { ObjectKeeper } from "../objects/object-keeper.ts";
import { findChecksums, type ManifestRow, type Verdict } from "./manifest-rows.ts";

export const READS_AT_ONCE = 16;

async function checksumOf(store: ObjectStore, key: string): Promise<string | undefined> {
  const object = await store.open(key);
  if (!object) return undefined;
  const hash = createHash("sha256");
  try {
    for await (const chunk of object.body) hash.update(chunk);
  } catch (cause) {
    throw new StorageError(`The object ${key} could not be read to its end.`, { cause });
  }
  return hash.digest("hex");
}

/** Asks the store about each of these objects itself, since a listing is out of date by the time it is read. */
export async function inspect({ db, store, signal }: ObjectKeeper, rows: ManifestRow[]): Promise<Verdict[]> {
  const checksums = await findChecksums(
    db,
    rows.map((row) => row.key),
  );
  return pMap(
    rows,
    async ({ key }): Promise<Verdict> => {
      const checksum = await checksumOf(store, key);
      return {
        key,
        state: !checksum ? "missing" : checksum === checksums.get(key) ? "committed" : "damaged",
      };
    },
    { concurrency: READS_AT_ONCE, signal },
  );
}
