import sql, { type Sql } from "sql-template-tag";
import type { Database, Queryable } from "../database.ts";
import { json } from "../sql.ts";
import { condemn } from "./deletions.ts";
import { IS_UPLOAD, LISTS_OUTPUT, TENANT, UNFINISHED, UNRESTORED } from "./object-use.ts";

/** The times by which a run judges rows. */
export interface Horizon {
  /** A row that was touched later is work in flight. */
  startedAt: string;
  /** The start of the grace period. */
  graceFrom: string;
}

/** `stray`: written for an item that ended without it. `busy`: being written or deleted. */
type Standing = "committed" | "missing" | "damaged" | "stray" | "busy";

export interface ManifestRow {
  key: string;
  bytes: number;
  standing: Standing;
}

/** No item shows that an upload is still being written, so it gets this long whatever the grace period. */
const UPLOAD_TIME = sql`interval '10 minutes'`;

const standingAt = ({ startedAt, graceFrom }: Horizon): Sql => sql`case
  when o.state = 'deleting' or o.touched_at >= ${startedAt}
    or ${TENANT} in (select id from tenants where deleted_at is not null) then 'busy'
  when o.state <> 'pending' and (${IS_UPLOAD} or exists (select from items i where ${LISTS_OUTPUT})) then o.state
  when o.touched_at >= ${graceFrom} or ${IS_UPLOAD} and o.touched_at > now() - ${UPLOAD_TIME}
    or (select ${UNFINISHED} from items i where i.id = o.item_id) then 'busy'
  else 'stray' end`;

export function listManifest(
  db: Queryable,
  horizon: Horizon,
  afterKey: string,
  limit: number,
): Promise<ManifestRow[]> {
  return db.query<ManifestRow>(sql`
    select key, bytes, ${standingAt(horizon)} as standing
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
 * Gives the verdicts whose rows nobody has written or deleted since the run began, and records them unless
 * `dryRun`.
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

export function condemnStrays(db: Database, keys: string[], horizon: Horizon): Promise<string[]> {
  return condemn(db, keys, sql`${standingAt(horizon)} = 'stray'`);
}
