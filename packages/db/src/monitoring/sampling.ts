import sql, { type Sql } from "sql-template-tag";
import { NIL } from "uuid";
import type { Database, Queryable } from "../database.ts";
import { json } from "../sql.ts";
import { ALL_TENANTS, RANGES, secondsAgo, stepOf } from "./history.ts";

const PAGE = 50_000;

const STEPS = sql`jsonb_to_recordset(${json(Object.values(RANGES))}) as step(seconds int, "stepSeconds" int)`;

/**
 * Adds `readings` (tenant_id, at, thumbnails, summaries, succeeded, unsuccessful) to their tenant's
 * history and to everyone's.
 */
const record = (readings: Sql): Sql => sql`
  insert into samples as s
  select coalesce(tenant_id, ${ALL_TENANTS}), step_seconds, step_at,
    sum(thumbnails), sum(summaries), sum(succeeded), sum(unsuccessful)
  from (
    select reading.*, "stepSeconds" as step_seconds, ${stepOf(sql`at`, sql`"stepSeconds"`)} as step_at
    from (${readings}) reading(tenant_id, at, thumbnails, summaries, succeeded, unsuccessful), ${STEPS}
  ) stepped
  group by step_seconds, step_at, rollup (tenant_id) having grouping(tenant_id) = 1 or tenant_id is not null
  on conflict (tenant_id, step_seconds, at) do update set
    thumbnails = greatest(s.thumbnails, excluded.thumbnails), summaries = greatest(s.summaries, excluded.summaries),
    succeeded = s.succeeded + excluded.succeeded, unsuccessful = s.unsuccessful + excluded.unsuccessful
  where excluded.succeeded + excluded.unsuccessful > 0 or s.thumbnails is null
    or excluded.thumbnails > s.thumbnails or excluded.summaries > s.summaries`;

/** Moves a page of changes into the tallies and the history of throughput. Returns how many there were. */
async function foldChanges(tx: Queryable): Promise<number> {
  const [folded] = await tx.query<{ count: number; emptied: string[] }>(sql`
    with changes as (
      delete from tally_changes where ctid = any(array(select ctid from tally_changes limit ${PAGE})) returning *
    ), tallied as (
      insert into tallies as t
      select tenant_id, coalesce(batch_id, ${NIL}), subject, name, sum(count), sum(bytes)
      from changes group by tenant_id, subject, name, rollup (batch_id)
      on conflict (tenant_id, batch_id, subject, name) do update
      set count = t.count + excluded.count, bytes = t.bytes + excluded.bytes
      returning ctid::text as place, count = 0 and bytes = 0 as emptied
    ), sampled as (${record(sql`
      select tenant_id, at, null::bigint, null::bigint,
        count * (subject = 'succeeded')::int, count * (subject <> 'succeeded')::int
      from changes
      where worked and count > 0 and subject in ('succeeded', 'rejected', 'failed') and name <> 'erased'`)})
    select count(*), array(select place from tallied where emptied) as emptied from changes`);
  if (folded?.emptied.length)
    await tx.query(sql`delete from tallies where ctid = any(${folded.emptied}::tid[])`);
  return folded?.count ?? 0;
}

async function sampleDepth(tx: Queryable): Promise<void> {
  const unfinished = sql`(pending + running + retryable + blocked)`;
  // The reading of no tenant tells an empty queue from a time when nobody looked.
  await tx.query(
    record(sql`
      select tenant_id, now(), sum(${unfinished} * (kind = 'thumbnail')::int),
        sum(${unfinished} * (kind = 'summary')::int), 0, 0
      from batches where finished_at is null and phase = 'visible' group by tenant_id
      union all select null, now(), 0, 0, 0, 0`),
  );
  for (const { seconds, stepSeconds } of Object.values(RANGES))
    await tx.query(
      sql`delete from samples where step_seconds = ${stepSeconds} and at < ${secondsAgo(seconds)}`,
    );
}

/** Brings tallies and history up to date. A replica that finds another at it does nothing. */
export async function takeSample(db: Database): Promise<void> {
  for (let more = true; more; ) {
    more = await db.transaction(async (tx) => {
      const [lock] = await tx.query<{ taken: boolean }>(
        sql`select pg_try_advisory_xact_lock(hashtext('penstock sampling')) as taken`,
      );
      if (!lock?.taken) return false;
      await sampleDepth(tx);
      return (await foldChanges(tx)) === PAGE;
    });
  }
}
