import { json, type Queryable, type Sql, secondsAgo, sql, tryLock } from "@penstock/postgres";
import { NIL } from "uuid";
import type { Records } from "../kind.ts";
import { ALL_TENANTS, RANGES, stepOf } from "./history.ts";

const PAGE = 50_000;

const STEPS = sql`jsonb_to_recordset(${json(Object.values(RANGES))}) as step(seconds int, "stepSeconds" int)`;

/** With `rollup (tenant_id)`: a row of history for each tenant, and one for all of them, in each length of step. */
const historyKey = (time: Sql): Sql =>
  sql`coalesce(tenant_id, ${ALL_TENANTS}), "stepSeconds", ${stepOf(time, sql`"stepSeconds"`)}`;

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
    ), sampled as (
      insert into samples as s (tenant_id, step_seconds, at, succeeded, unsuccessful)
      select ${historyKey(sql`at`)}, sum(count * (subject = 'succeeded')::int), sum(count * (subject <> 'succeeded')::int)
      from changes, ${STEPS}
      where worked and count > 0 and subject in ('succeeded', 'rejected', 'failed') and name <> 'erased'
      group by 2, 3, rollup (tenant_id)
      on conflict (tenant_id, step_seconds, at) do update
      set succeeded = s.succeeded + excluded.succeeded, unsuccessful = s.unsuccessful + excluded.unsuccessful
    )
    select count(*), array(select place from tallied where emptied) as emptied from changes`);
  if (folded?.emptied.length)
    await tx.query(sql`delete from tallies where ctid = any(${folded.emptied}::tid[])`);
  return folded?.count ?? 0;
}

/** Records the most unfinished items seen in each step, and deletes history that is too old to be shown. */
async function sampleDepth(tx: Queryable, kinds: string[]): Promise<void> {
  // The zeros that belong to no tenant record that somebody looked, also when nothing is waiting.
  await tx.query(sql`
    insert into depths as d (tenant_id, step_seconds, at, kind, items)
    select ${historyKey(sql`now()`)}, kind, sum(items) from ${STEPS}, (
      select tenant_id, kind, pending + running + retryable + blocked as items from batches
      where finished_at is null and phase = 'visible'
      union all select null, unnest(${kinds}::text[]), 0
    ) waiting
    group by 2, kind, rollup (tenant_id) having grouping(tenant_id) = 1 or tenant_id is not null
    on conflict (tenant_id, step_seconds, at, kind) do update set items = excluded.items where excluded.items > d.items`);
  for (const { seconds, stepSeconds } of Object.values(RANGES)) {
    const old = sql`step_seconds = ${stepSeconds} and at < ${secondsAgo(seconds)}`;
    await tx.query(sql`with gone as (delete from depths where ${old}) delete from samples where ${old}`);
  }
}

/** Brings tallies and history up to date. It does nothing while another replica is doing so. */
export async function takeSample({ db, kinds }: Records): Promise<void> {
  for (let more = true; more; ) {
    more = await db.transaction(async (tx) => {
      if (!(await tryLock(tx, "sampling"))) return false;
      await sampleDepth(tx, Object.keys(kinds));
      return (await foldChanges(tx)) === PAGE;
    });
  }
}
