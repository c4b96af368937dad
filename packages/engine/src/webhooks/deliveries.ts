import {
  type Batch,
  batchStatus,
  type Counts,
  type Delivery,
  type DeliveryFilter,
  type DeliveryState,
  FINAL_STATES,
  type Page,
  type PageQuery,
  type StoredUsage,
  toUsage,
  type Webhook,
  type WebhookEvent,
} from "@penstock/contracts";
import { daysAgo, empty, json, type Queryable, sql, toPage } from "@penstock/postgres";
import { findBatch } from "../batches/batches.ts";
import type { Records } from "../kind.ts";

export interface ClaimedDelivery
  extends Pick<Delivery, "id" | "tenant" | "batchId" | "type" | "attempts" | "createdAt"> {
  snapshot: StoredUsage & { counts: Counts; openedAt: string; finishedAt: string | null };
  /** It says that the batch is blocked again, and is withdrawn if more items have ended by the time it is due. */
  tentative: boolean;
  /** The tenant's webhook as it is set now, so that waiting deliveries go to a corrected URL. */
  webhook: Webhook | null;
}

interface Room {
  total: number;
  perTenant: number;
  /** The caller's attempts in flight, by tenant. */
  busy: Map<string, number>;
}

/**
 * Takes due deliveries for `leaseMs`, those of the tenants with the fewest in flight first. It steps
 * from tenant to tenant in the index, so one tenant's backlog costs nothing.
 */
export function claimDeliveries(db: Queryable, room: Room, leaseMs: number): Promise<ClaimedDelivery[]> {
  return db.query<ClaimedDelivery>(sql`
    with recursive waiting(tenant_id) as (
      select min(tenant_id) from deliveries where due_at is not null
      union all
      select (select min(tenant_id) from deliveries where due_at is not null and tenant_id > w.tenant_id)
      from waiting w where w.tenant_id is not null
    ), chosen as (
      select due.id from waiting w,
        coalesce((${json(Object.fromEntries(room.busy))}->>w.tenant_id)::int, 0) as busy,
        lateral (
          select id, row_number() over (order by due_at rows unbounded preceding) as place from deliveries
          where tenant_id = w.tenant_id and due_at <= now() order by due_at limit ${room.perTenant} - busy
        ) due
      order by busy + place, random() limit ${room.total}
    )
    update deliveries d set attempts = attempts + 1, due_at = now() + ${leaseMs} * interval '1 ms'
    where id = any(array(
      select id from deliveries where id = any(array(select id from chosen)) and due_at <= now()
      for update skip locked))
    returning id, tenant_id as tenant, batch_id, type, attempts, created_at, snapshot, tentative,
      (select settings->'webhook' from tenants where id = d.tenant_id and deleted_at is null) as webhook`);
}

const endedOf = (counts: Counts): number => FINAL_STATES.reduce((sum, state) => sum + counts[state], 0);

/** Undefined if there is nothing to tell: the batch has been erased, or a tentative delivery is out of date. */
export async function findEvent(
  records: Records,
  delivery: ClaimedDelivery,
): Promise<WebhookEvent | undefined> {
  const { tenant, batchId, type, createdAt, snapshot } = delivery;
  const { counts, openedAt, finishedAt } = snapshot;
  const batch = await findBatch(records, tenant, batchId);
  if (!batch) return undefined;
  if (delivery.tentative && delivery.attempts === 1 && endedOf(batch.counts) !== endedOf(counts))
    return undefined;
  const then: Partial<Batch> = {
    status: batchStatus(counts),
    finishedAt: finishedAt && new Date(finishedAt).toISOString(),
    oldestUnfinishedAt: finishedAt ? null : new Date(openedAt).toISOString(),
    counts,
    usage: toUsage(snapshot),
  };
  return { type, timestamp: createdAt, data: { ...batch, ...then, tenant } };
}

export interface DeliveryEnd {
  state: Exclude<DeliveryState, "pending">;
  error?: string;
  /** Until the next attempt, if it is `retrying`. */
  delayMs?: number;
}

export async function endDeliveryAttempt(
  db: Queryable,
  { id, attempts }: ClaimedDelivery,
  { state, error, delayMs }: DeliveryEnd,
): Promise<void> {
  await db.query(sql`
    update deliveries set state = ${state}, error = ${error}, due_at = now() + ${delayMs}::float8 * interval '1 ms'
    where id = ${id} and attempts = ${attempts}`);
}

export async function withdrawDelivery(db: Queryable, { id }: ClaimedDelivery): Promise<void> {
  await db.query(sql`delete from deliveries where id = ${id}`);
}

/** For an attempt that a shutdown cut off, which does not count. */
export async function unclaimDelivery(db: Queryable, { id, attempts }: ClaimedDelivery): Promise<void> {
  await db.query(
    sql`update deliveries set attempts = attempts - 1, due_at = now() where id = ${id} and attempts = ${attempts}`,
  );
}

const DELIVERY = sql`
  id, tenant_id as tenant, batch_id, type, state, attempts, created_at, due_at as next_attempt_at, error`;

/** Newest first. */
export async function listDeliveries(
  db: Queryable,
  { state, tenant, cursor, limit }: PageQuery & DeliveryFilter,
): Promise<Page<Delivery>> {
  const rows = await db.query<Delivery & { seq: number }>(sql`
    select seq, ${DELIVERY} from deliveries where seq < ${cursor ?? Number.MAX_SAFE_INTEGER}
      ${state ? sql`and state = ${state}` : empty} ${tenant ? sql`and tenant_id = ${tenant}` : empty}
    order by seq desc limit ${limit + 1}`);
  const { data, next } = toPage(rows, limit, (row) => String(row.seq));
  return { data: data.map(({ seq: _seq, ...delivery }) => delivery), next };
}

/** Makes a delivery due now, whatever its state. */
export async function resendDelivery(db: Queryable, id: string): Promise<Delivery | undefined> {
  const [delivery] = await db.query<Delivery>(sql`
    update deliveries set due_at = now(), state = case when error is null then 'pending' else 'retrying' end
    where id = ${id} returning ${DELIVERY}`);
  return delivery;
}

/** Deletes a page of the deliveries that are over and older than `days`. */
export async function forgetDeliveries(db: Queryable, days: number): Promise<void> {
  await db.query(sql`
    delete from deliveries where id = any(array(
      select id from deliveries where created_at < ${daysAgo(days)} and due_at is null
      limit 20000 for update skip locked))`);
}
