import pMap from "p-map";
import { digest } from "../objects/digest.ts";
import type { ObjectKeeper } from "../objects/object-keeper.ts";
import { findChecksums, type ManifestRow, type Verdict } from "./manifest-rows.ts";

export const READS_AT_ONCE = 16;

/** Asks the store about each of these objects itself, since a listing is out of date by the time it is read. */
export async function inspect({ db, store, signal }: ObjectKeeper, rows: ManifestRow[]): Promise<Verdict[]> {
  const checksums = await findChecksums(
    db,
    rows.map((row) => row.key),
  );
  return pMap(
    rows,
    async ({ key }): Promise<Verdict> => {
      const object = await store.open(key);
      const checksum = object && (await digest(key, object)).checksum;
      return {
        key,
        state: !checksum ? "missing" : checksum === checksums.get(key) ? "committed" : "damaged",
      };
    },
    { concurrency: READS_AT_ONCE, signal },
  );
}
