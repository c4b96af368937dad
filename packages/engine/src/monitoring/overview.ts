import {
  type Backlog,
  BatchStatus,
  batchStatus,
  ItemState,
  type Overview,
  type Range,
  UNFINISHED_STATES,
  type Worker,
} from "@penstock/contracts";
import { join, type Queryable, raw, type Sql, secondsAgo, sql } from "@penstock/postgres";
import { findBatch } from "../batches/batches.ts";
import { nextInBatch } from "../items/items.ts";
import type { Records } from "../kind.ts";
import { listSamples, RANGES } from "./history.ts";

const TENANTS_SHOWN = 20;
const BATCHES_SHOWN = 8;

/** `batches` is a from clause that ends in its where. */
async function findBacklog(
  db: Queryable,
  batches: Sql,
): Promise<Pick<Overview, "at" | "backlog" | "tenants">> {
  const sums = UNFINISHED_STATES.map((state) => raw(`coalesce(sum(${state}), 0) as ${state}`));
  const [total, ...tenants] = await db.query<Backlog & { at: string; tenant: string; since: string }>(sql`
    select now() as at, tenant_id as tenant, min(opened_at) as since, ${join(sums)} ${batches} and finished_at is null
    group by rollup (tenant_id)
    order by tenant_id is not null, sum(pending + running + retryable + blocked) desc limit ${TENANTS_SHOWN + 1}`);
  if (!total) throw new Error("a rollup gave no total");
  const { at, pending, running, retryable, blocked } = total;
  return {
    at,
    backlog: { pending, running, retryable, blocked },
    tenants: tenants.map(({ at: _, ...tenant }) => tenant),
  };
}

/** A status depends only on which states have any items, so batches are grouped by that. */
async function countStatuses(db: Queryable, batches: Sql, range: Range): Promise<Overview["statuses"]> {
  const states = raw(ItemState.options.join(", "));
  const present = ItemState.options.map((state) => raw(`least(${state}, 1) as ${state}`));
  const groups = await db.query<Record<ItemState | "count", number>>(sql`
    select ${states}, count(*) from (
      select ${join(present)} ${batches}
        and (finished_at is null or finished_at > ${secondsAgo(RANGES[range].seconds)})
    ) batch group by ${states}`);
  const statuses = Object.fromEntries(
    BatchStatus.options.map((status) => [status, 0]),
  ) as Overview["statuses"];
  for (const group of groups) statuses[batchStatus(group)] += group.count;
  return statuses;
}

async function listLatest(records: Records, batches: Sql): Promise<Overview["batches"]> {
  const rows = await records.db.query<{ id: string; tenantId: string }>(sql`
    (select id, tenant_id ${batches} and finished_at is null order by opened_at limit ${BATCHES_SHOWN}) union all
    (select id, tenant_id ${batches} and finished_at is not null order by finished_at desc limit ${BATCHES_SHOWN})
    limit ${BATCHES_SHOWN}`);
  const latest: Overview["batches"] = [];
  for (const { id, tenantId } of rows) {
    const batch = await findBatch(records, tenantId, id);
    if (batch) latest.push({ ...batch, tenant: tenantId });
  }
  return latest;
}

async function findOldest(db: Queryable, batches: Overview["batches"]): Promise<Overview["oldest"]> {
  for (const { id, tenant, oldestUnfinishedAt } of batches) {
    if (!oldestUnfinishedAt) continue;
    const [item] = await db.query<Omit<NonNullable<Overview["oldest"]>, "tenant" | "since">>(
      sql`select id, ref, state, reason from items where id = any(${nextInBatch(id, UNFINISHED_STATES, 0, 1)})`,
    );
    if (item) return { ...item, tenant, since: oldestUnfinishedAt };
  }
  return null;
}

function listWorkers(db: Queryable): Promise<Worker[]> {
  return db.query<Worker>(sql`
    select id, kind, slots, started_at,
      (select count(*) from items where state = 'running' and worker_id = w.id) as busy
    from workers w where lease_until > now() order by kind desc, id`);
}

/** Of one tenant, or of all. It reads batches and samples, never more than a few items. */
export async function findOverview(
  records: Records,
  { tenantId, range, withWorkers }: { tenantId: string | undefined; range: Range; withWorkers: boolean },
): Promise<Overview> {
  const { db } = records;
  const whose = tenantId
    ? sql`= ${tenantId}`
    : sql`not in (select id from tenants where deleted_at is not null)`;
  const visible = sql`from batches where phase = 'visible' and tenant_id ${whose}`;
  const [backlog, statuses, samples, batches] = await Promise.all([
    findBacklog(db, visible),
    countStatuses(db, visible, range),
    listSamples(db, tenantId, range),
    listLatest(records, visible),
  ]);
  return {
    ...backlog,
    oldest: await findOldest(db, batches),
    stepSeconds: RANGES[range].stepSeconds,
    samples,
    statuses,
    batches,
    workers: withWorkers ? await listWorkers(db) : null,
  };
}
