import type { Item } from "@penstock/contracts";
import { type Database, grouped, prepared, type Queryable } from "@penstock/postgres";
import { within } from "@penstock/service";
import { findChecksums } from "../drift/manifest-rows.ts";

/** Postgres counts as away if it takes longer than this to look up a few keys. */
const LOOKUP_MS = 500;

/** What the manifest says that an object is. */
export interface ManifestEntry {
  key: string;
  state: string;
  bytes: number;
  /** SHA-256, in hex. */
  checksum: string;
  /** As Postgres writes it, to the microsecond. */
  touchedAt: string;
}

async function findEntries(db: Queryable, keys: string[]): Promise<(ManifestEntry | undefined)[]> {
  const rows = await db.query<ManifestEntry>(prepared`
    select key, state, bytes, encode(checksum, 'hex') as checksum, touched_at::text from objects
    where key = any(${keys}) and state not in ('pending', 'deleting')`);
  const entries = new Map(rows.map((row) => [row.key, row]));
  return keys.map((key) => entries.get(key));
}

/** Lookups share one statement at a time, so that no crowd of visitors can take the API's connections. */
export function manifestLookup(db: Database): (key: string) => Promise<ManifestEntry | undefined | "away"> {
  const find = grouped((keys: string[]) => findEntries(db, keys));
  let overdue = 0;
  return async (key) => {
    // An overdue lookup is repeated until Postgres answers it. Until then no other waits.
    if (overdue > 0) return "away";
    const finding = find(key);
    if (await within(LOOKUP_MS, finding)) return finding;
    overdue++;
    const answered = (): number => overdue--;
    finding.then(answered, answered);
    return "away";
  };
}

/** Gives each output of these items the checksum that the manifest has for it. */
export async function addChecksums(db: Queryable, items: Item[]): Promise<void> {
  const outputs = items.flatMap((item) => item.outputs ?? []);
  const checksums = await findChecksums(
    db,
    outputs.map(({ key }) => key),
  );
  for (const output of outputs) output.checksum = checksums.get(output.key);
}
