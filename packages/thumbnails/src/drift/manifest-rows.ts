import { UNFINISHED } from "@penstock/engine";
import { type Database, json, type Queryable, type Sql, sql } from "@penstock/postgres";
import { condemn } from "../objects/deletions.ts";
import { IS_UPLOAD, LISTS_OUTPUT, TENANT, UNRESTORED } from "../objects/object-use.ts";

/** The two moments against which a run judges the age of manifest rows. */
export interface RunTimes {
  /** A row that was touched later is work in flight. */
  startedAt: string;
  /** A row that no item uses is left alone if it was touched after this. */
  graceFrom: string;
}

/** How a run sees a row. `stray`: it was written for an item that ended without it. `busy`: being written or deleted. */
type Standing = "committed" | "missing" | "damaged" | "stray" | "busy";

export interface ManifestRow {
  key: string;
  bytes: number;
  standing: Standing;
}

/** An upload has no running item to show that it is still being written, so it is left alone for this long in any case. */
const UPLOAD_TIME = sql`interval '10 minutes'`;

const standingAt = ({ startedAt, graceFrom }: RunTimes): Sql => sql`case
  when o.state = 'deleting' or o.touched_at >= ${startedAt}
    or ${TENANT} in (select id from tenants where deleted_at is not null) then 'busy'
  when o.state <> 'pending' and (${IS_UPLOAD} or exists (select from items i where ${LISTS_OUTPUT})) then o.state
  when o.touched_at >= ${graceFrom} or ${IS_UPLOAD} and o.touched_at > now() - ${UPLOAD_TIME}
    or (select ${UNFINISHED} from items i where i.id = o.item_id) then 'busy'
  else 'stray' end`;

export function listManifest(
  db: Queryable,
  times: RunTimes,
  afterKey: string,
  limit: number,
): Promise<ManifestRow[]> {
  return db.query<ManifestRow>(sql`
    select key, bytes, ${standingAt(times)} as standing
    from (select * from objects where key > ${afterKey} order by key limit ${limit}) o order by key`);
}

/** In hex, by key, for those of `keys` that have a row. */
export async function findChecksums(db: Queryable, keys: string[]): Promise<Map<string, string>> {
  if (keys.length === 0) return new Map();
  const rows = await db.query<{ key: string; checksum: string }>(
    sql`select key, encode(checksum, 'hex') as checksum from objects where key = any(${keys})`,
  );
  return new Map(rows.map((row) => [row.key, row.checksum]));
}

/** What the store holds for a key that should be whole. */
export interface Verdict {
  key: string;
  state: "committed" | "missing" | "damaged";
}

/**
 * Records the verdicts, unless `dryRun`, and returns them. It leaves out those whose rows have been written or
 * deleted since the run began.
 */
export function confirmVerdicts(
  db: Queryable,
  verdicts: Verdict[],
  { startedAt, dryRun }: { startedAt: string; dryRun: boolean },
): Promise<Verdict[]> {
  return db.query<Verdict>(sql`
    with untouched as materialized (
      select key from objects o where key = any(${verdicts.map((verdict) => verdict.key)})
        and (state = 'committed' or ${UNRESTORED}) and touched_at < ${startedAt} order by key for no key update
    ), confirmed as (
      select * from jsonb_to_recordset(${json(verdicts)}) as v(key text, state text)
      where key in (select key from untouched)
    ), recorded as (
      update objects o set state = c.state from confirmed c
      where not ${dryRun} and o.key = any(array(select key from untouched)) and o.key = c.key and o.state <> c.state
    )
    select * from confirmed`);
}

export function condemnStrays(db: Database, keys: string[], times: RunTimes): Promise<string[]> {
  return condemn(db, keys, sql`${standingAt(times)} = 'stray'`);
}
