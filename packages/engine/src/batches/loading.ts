import type { Kind } from "@penstock/contracts";
import { type Database, join, json, msAgo, prepared, type Queryable, raw, sql } from "@penstock/postgres";
import { v7 as uuid } from "uuid";
import { deleteItems } from "../items/items.ts";
import type { KindOfWork, Records } from "../kind.ts";
import { enqueueBatches } from "../outbox/outbox.ts";
import type { NewItem } from "../rows.ts";

// A batch is loaded a page per transaction, hidden, and then published or discarded as a whole.

const PAGE = 5000;
/** An import that has written no page for this long has lost its ingest process. */
const ABANDONED_MS = 600_000;

/** `columns` are the file's name and the kind's options. */
export async function openBatch(
  db: Queryable,
  tenantId: string,
  kind: Kind,
  columns: object,
): Promise<string> {
  const id = uuid();
  const row = { id, tenantId, kind, ...columns };
  const names = Object.keys(row).map((name) => raw(name.replace(/[A-Z]/g, "_$&")));
  await db.query(prepared`insert into batches (${join(names)}) values (${join(Object.values(row))})`);
  return id;
}

/** Adds a page after the batch's earlier ones, and returns the new items' ids. */
export function appendItems(
  db: Database,
  kind: KindOfWork,
  batchId: string,
  items: NewItem[],
): Promise<string[]> {
  const contents: { id: string; content: string }[] = [];
  const rows = items.map(({ content, ...item }, index) => {
    const id = uuid();
    if (content !== undefined) contents.push({ id, content });
    return { id, index, ...item };
  });
  const accepted = items.filter((item) => !item.reason).length;
  return db.transaction(async (tx) => {
    const [batch] = await tx.query<{ tenantId: string }>(prepared`
      with batch as (
        update batches set opened_at = now(), requested = requested + ${items.length}, accepted = accepted + ${accepted},
          pending = pending + ${accepted}, rejected = rejected + ${items.length - accepted}
        where id = ${batchId} and phase = 'loading'
        returning id, tenant_id, kind, requested - ${items.length} as earlier
      ), added as (
        insert into items
          (id, batch_id, seq, tenant_id, kind, ref, position, row, input, warnings, lane, weight, state, reason)
        select page.id, batch.id, earlier + index + 1, tenant_id, kind, ref, position, page.row, input, warnings, lane,
          coalesce(weight, 0), case when reason is null then 'pending' else 'rejected' end, reason
        from batch, jsonb_to_recordset(${json(rows)}) as page(id uuid, index int, ref text, position int, row int,
          input jsonb, warnings jsonb, lane text, weight int, reason jsonb)
      )
      select tenant_id from batch`);
    if (batch && contents.length > 0) await kind.saveContent?.(tx, batch.tenantId, contents);
    return rows.map((row) => row.id);
  });
}

/** What makes a request the same as an earlier one. */
export interface RequestIdentity {
  hash: string;
  idempotencyKey: string | undefined;
  /** Without a key, take an unfinished batch with the same hash as the earlier request. */
  resume: boolean;
}

export interface EarlierBatch {
  id: string;
  requestHash: string;
}

export async function findEarlierBatch(
  db: Queryable,
  tenantId: string,
  { hash, idempotencyKey, resume }: RequestIdentity,
): Promise<EarlierBatch | undefined> {
  if (idempotencyKey === undefined && !resume) return undefined;
  const [batch] = await db.query<EarlierBatch>(prepared`
    select id, request_hash from batches where tenant_id = ${tenantId} and idempotency_key = ${idempotencyKey}
    union all
    select id, request_hash from batches
    where ${resume} and tenant_id = ${tenantId} and request_hash = ${hash}
      and finished_at is null and phase = 'visible'
    limit 1`);
  return batch;
}

export async function countOutstanding(db: Queryable, tenantId: string): Promise<number> {
  const [row] = await db.query<{ outstanding: number | null }>(prepared`
    select sum(pending + running + retryable + blocked) as outstanding from batches
    where tenant_id = ${tenantId} and finished_at is null and phase = 'visible'`);
  return row?.outstanding ?? 0;
}

interface Publication {
  batchId: string;
  tenantId: string;
  identity: RequestIdentity;
  skippedRows: number;
  accepted: number;
  maxOutstanding: number;
}

type Published =
  { is: "published" } | { is: "repeat"; earlier: EarlierBatch } | { is: "over_cap"; outstanding: number };

/** Makes a loaded batch visible. It locks the tenant, so that two batches cannot both pass its cap or share a key. */
export function publishBatch({ db, kinds }: Records, publication: Publication): Promise<Published> {
  const { batchId, tenantId, identity } = publication;
  return db.transaction(async (tx): Promise<Published> => {
    await tx.query(sql`select from tenants where id = ${tenantId} for no key update`);
    const earlier = await findEarlierBatch(tx, tenantId, identity);
    if (earlier) return { is: "repeat", earlier };
    const outstanding = await countOutstanding(tx, tenantId);
    if (outstanding + publication.accepted > publication.maxOutstanding)
      return { is: "over_cap", outstanding };

    const [batch] = await tx.query<{ kind: Kind; rejected: number }>(prepared`
      update batches set phase = 'visible', opened_at = now(), skipped_rows = ${publication.skippedRows},
        idempotency_key = ${identity.idempotencyKey}, request_hash = ${identity.hash}
      where id = ${batchId} and phase = 'loading'
        and exists (select from tenants where id = ${tenantId} and deleted_at is null)
      returning kind, rejected`);
    if (!batch) throw new Error("the batch was discarded while it loaded");
    if (batch.rejected > 0) await kinds[batch.kind].recordRejected?.(tx, batchId);
    await enqueueBatches(tx, sql`id = ${batchId}`);
    return { is: "published" };
  });
}

/** Deletes a batch that was never published. */
export async function discardBatch(records: Records, batchId: string): Promise<void> {
  const { db } = records;
  const hidden = await db.query(
    sql`update batches set phase = 'discarding' where id = ${batchId} and phase <> 'visible' returning id`,
  );
  if (hidden.length === 0) return;
  while ((await deleteItems(records, sql`batch_id = ${batchId} limit ${PAGE}`)).length > 0);
  await db.query(sql`delete from batches where id = ${batchId}`);
}

export async function discardAbandonedBatches(records: Records): Promise<void> {
  const abandoned = await records.db.query<{ id: string }>(sql`
    select id from batches where finished_at is null and phase <> 'visible' and opened_at < ${msAgo(ABANDONED_MS)}`);
  for (const { id } of abandoned) await discardBatch(records, id);
}
