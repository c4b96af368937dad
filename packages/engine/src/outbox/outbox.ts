import type { Kind, QueueLimits } from "@penstock/contracts";
import { json, prepared, type Queryable, type Sql, sql } from "@penstock/postgres";

// The outbox holds what Redis has yet to be told. Rows are sent in the order of their rank, lowest first, which is
// stored in the column `turn`. A batch's pages have rising ranks, so a small batch passes the rest of a large one.

const PAGE = 1000;
const FEW = 20;
/** A batch of up to this many items goes ahead of its tenant's backlog. */
const SMALL_BATCH = 100;
const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 60_000;

/** How much of Redis' spare memory must be free for a row to be sent. Small batches need less, and so go on longer. */
const ROOM_NEEDED = sql`case
  when batch_id is null then 0 when turn > 0 then 1 when last_seq - first_seq >= ${FEW} then 0.5 else 0.25 end`;

/** A relay that holds an earlier row may have read items before they were cancelled, and has yet to add their jobs. */
const EARLIER_ROW_IN_FLIGHT = sql`exists (
  select from outbox e
  where e.tenant_id = outbox.tenant_id and e.kind = outbox.kind and e.id < outbox.id
    and e.claimed_until >= now() and e.failures = 0)`;

/** A page of a large batch, as opposed to a few of its retries. One that has failed has lost its place in the order. */
const IS_ORDERED_PAGE = sql`(batch_id is not null and failures = 0 and last_seq > ${SMALL_BATCH}
  and (turn > 0 or last_seq - first_seq >= ${SMALL_BATCH}))`;

/** Large batches run in the order in which they reach their queue, so each is sent whole before the next begins. */
const WAITS_FOR_OLDER_BATCH = sql`(${IS_ORDERED_PAGE} and batch_id not in (
  select distinct on (tenant_id, kind) batch_id from outbox where ${IS_ORDERED_PAGE} order by tenant_id, kind, batch_id))`;

export interface QueueId {
  tenantId: string;
  kind: Kind;
}

export interface OutboxRow extends QueueId {
  id: number;
  batchId: string | null;
  firstSeq: number | null;
  lastSeq: number | null;
  purge: boolean;
  failures: number;
  /** Null for a kind that the tenant has no limits for. */
  limits: QueueLimits | null;
  limitsVersion: number;
}

export interface WaitingItem extends QueueId {
  id: string;
  dispatch: number;
  lane: string;
  weight: number;
  losses: number;
  small: boolean;
  /** Null for an item that has not been tried since it was submitted or reopened. */
  delayMs: number | null;
}

/** Asks the relay to enqueue every waiting item of the unfinished batches that match `condition`. */
export async function enqueueBatches(db: Queryable, condition: Sql): Promise<void> {
  await db.query(prepared`
    insert into outbox (tenant_id, kind, batch_id, first_seq, last_seq, turn)
    select tenant_id, kind, id, page * ${PAGE} + 1, least((page + 1) * ${PAGE}, requested), page
    from batches, generate_series(0, (requested - 1) / ${PAGE}) as page
    where finished_at is null and phase = 'visible' and ${condition}
    order by id, page`);
}

export function refillQueue(db: Queryable, { tenantId, kind }: QueueId): Promise<void> {
  return enqueueBatches(db, sql`tenant_id = ${tenantId} and kind = ${kind}`);
}

export function refillAllQueues(db: Queryable): Promise<void> {
  return enqueueBatches(db, sql`true`);
}

/** Asks the relay to empty the queue and fill it again, which drops the jobs of cancelled items. */
export async function purgeQueue(db: Queryable, { tenantId, kind }: QueueId): Promise<void> {
  await db.query(sql`insert into outbox (tenant_id, kind, purge) values (${tenantId}, ${kind}, true)`);
}

/** Records a purge that is claimed already, so that no relay sends it unless that claim runs out. Gives its row's id. */
export async function preparePurge(
  db: Queryable,
  { tenantId, kind }: QueueId,
  claimMs: number,
): Promise<number> {
  const [row] = await db.query<{ id: number }>(sql`
    insert into outbox (tenant_id, kind, purge, claimed_until)
    values (${tenantId}, ${kind}, true, now() + ${claimMs} * interval '1 ms') returning id`);
  return (row as { id: number }).id;
}

export async function renewClaim(db: Queryable, id: number, claimMs: number): Promise<void> {
  await db.query(
    sql`update outbox set claimed_until = now() + ${claimMs} * interval '1 ms' where id = ${id}`,
  );
}

/** Takes the next rows, about a page of items in all. Another process gets them if they are not closed in time. */
export function claimOutbox(db: Queryable, claimMs: number, room: number): Promise<OutboxRow[]> {
  return db.query<OutboxRow>(prepared`
    with due as (
      select id, turn, coalesce(last_seq - first_seq, 0) + 1 as size from outbox
      where claimed_until < now() and ${ROOM_NEEDED} <= ${room} and not (purge and ${EARLIER_ROW_IN_FLIGHT})
        and not ${WAITS_FOR_OLDER_BATCH}
      order by turn, id limit 100 for update skip locked
    ), taken as (
      select id from (select id, sum(size) over (order by turn, id) - size as before from due) sized
      where before < ${PAGE}
    ), claimed as (
      update outbox o set claimed_until = now() + ${claimMs} * interval '1 ms'
      from tenants t where o.id in (select id from taken) and t.id = o.tenant_id
      returning o.id, turn, tenant_id, kind, batch_id, first_seq, last_seq, purge, failures,
        coalesce(t.settings->'limits'->kind, (select settings->'limits'->kind from later_settings where tenant_id = t.id)) as limits,
        t.version as limits_version
    )
    select * from claimed order by turn, id`);
}

/** The items that these rows' ranges cover and that wait for a job. */
export function findWaitingItems(db: Queryable, rows: OutboxRow[]): Promise<WaitingItem[]> {
  return db.query<WaitingItem>(prepared`
    select i.*, b.small from jsonb_to_recordset(${json(rows)}) as r("batchId" uuid, "firstSeq" int, "lastSeq" int),
    lateral (select requested <= ${SMALL_BATCH} as small from batches where id = r."batchId" limit 1) b,
    lateral (
      select id, tenant_id, kind, dispatch, lane, weight, losses,
        ceil(extract(epoch from next_attempt_at - now()) * 1000)::bigint as delay_ms
      from items where batch_id = r."batchId" and state in ('pending', 'retryable')
        and seq between r."firstSeq" and r."lastSeq"
      order by seq
    ) i`);
}

export async function closeOutbox(db: Queryable, rows: { id: number }[]): Promise<void> {
  await db.query(sql`delete from outbox where id = any(${rows.map((row) => row.id)})`);
}

export async function unclaimOutbox(db: Queryable, rows: OutboxRow[]): Promise<void> {
  await db.query(
    sql`update outbox set claimed_until = '-infinity' where id = any(${rows.map((row) => row.id)})`,
  );
}

/** Leaves a row that could not be sent for a later try, and gives the wait, which doubles with each failure. */
export async function postponeRow(db: Queryable, { id, failures }: OutboxRow): Promise<number> {
  const waitMs = Math.min(FIRST_RETRY_MS * 2 ** failures, LONGEST_RETRY_MS);
  await db.query(sql`
    update outbox set failures = failures + 1, claimed_until = now() + ${waitMs} * interval '1 ms' where id = ${id}`);
  return waitMs;
}

/** The queues that should hold jobs now: they have waiting items, and nothing on its way to Redis. */
export function findBusyQueues(db: Queryable): Promise<QueueId[]> {
  return db.query<QueueId>(sql`
    select tenant_id, kind from batches where finished_at is null and phase = 'visible' and pending + retryable > 0
    except select tenant_id, kind from outbox`);
}
