import type { Kind, Preset, Reason, Warning } from "@penstock/contracts";
import sql from "sql-template-tag";
import { v7 as uuid } from "uuid";
import type { Database, Queryable } from "./database.ts";
import type { ItemInput } from "./item-columns.ts";
import { enqueueBatches } from "./outbox.ts";
import { json, prepared } from "./sql.ts";

// A batch is loaded a page per transaction, hidden, and then published or discarded as a whole.

const PAGE = 5000;

export interface NewBatch {
  tenantId: string;
  kind: Kind;
  filename?: string;
  preset?: string;
  variants?: Preset["variants"];
  profile?: string;
  instructions?: string;
}

export interface NewItem {
  ref: string;
  position: number;
  row: number;
  input: ItemInput;
  warnings?: Warning[];
  lane?: string;
  weight?: number;
  text?: string;
  /** Makes it `rejected`. */
  reason?: Reason;
}

export async function openBatch(db: Queryable, batch: NewBatch): Promise<string> {
  const id = uuid();
  await db.query(prepared`
    insert into batches (id, tenant_id, kind, filename, preset, variants, profile, instructions)
    values (${id}, ${batch.tenantId}, ${batch.kind}, ${batch.filename}, ${batch.preset},
      ${JSON.stringify(batch.variants)}::json, ${batch.profile}, ${batch.instructions})`);
  return id;
}

/** Adds a page after the batch's earlier ones, and returns the new items' ids. */
export async function appendItems(db: Queryable, batchId: string, items: NewItem[]): Promise<string[]> {
  const rows = items.map((item, index) => ({ id: uuid(), index, ...item }));
  const accepted = items.filter((item) => !item.reason).length;
  await db.query(prepared`
    with batch as (
      update batches set opened_at = now(), requested = requested + ${items.length},
        accepted = accepted + ${accepted},
        pending = pending + ${accepted}, rejected = rejected + ${items.length - accepted}
      where id = ${batchId} and phase = 'loading'
      returning id, tenant_id, kind, requested - ${items.length} as earlier
    ), page as (
      select * from jsonb_to_recordset(${json(rows)}) as page(id uuid, index int, ref text, position int, row int,
        input jsonb, warnings jsonb, lane text, weight int, text text, reason jsonb)
    ), documents as (
      insert into texts (item_id, tenant_id, text)
      select page.id, tenant_id, text from page, batch where text is not null
    )
    insert into items
      (id, batch_id, seq, tenant_id, kind, ref, position, row, input, warnings, lane, weight, state, reason)
    select page.id, batch.id, earlier + index + 1, tenant_id, kind, ref, position, page.row, input, warnings, lane,
      coalesce(weight, 0), case when reason is null then 'pending' else 'rejected' end, reason
    from page, batch`);
  return rows.map((row) => row.id);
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

/** In pages, so that no statement runs into its timeout. */
async function enterRejected(tx: Queryable, batchId: string): Promise<void> {
  for (let afterSeq: number | null = 0; afterSeq !== null; ) {
    const [page]: { lastSeq: number | null }[] = await tx.query(sql`
      select enter_in_ledger(array_agg(id)), max(seq) as last_seq from (
        select id, seq from items where batch_id = ${batchId} and state = 'rejected' and seq > ${afterSeq}
        order by seq limit ${PAGE}
      ) page`);
    afterSeq = page?.lastSeq ?? null;
  }
}

/** A tenant's publications take turns, so that neither its cap nor an idempotency key can be raced. */
export function publishBatch(db: Database, publication: Publication): Promise<Published> {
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
    if (batch.kind === "summary" && batch.rejected > 0) await enterRejected(tx, batchId);
    await enqueueBatches(tx, sql`id = ${batchId}`);
    return { is: "published" };
  });
}

/** Deletes a batch that was never published. */
export async function discardBatch(db: Queryable, batchId: string): Promise<void> {
  const hidden = await db.query(
    sql`update batches set phase = 'discarding' where id = ${batchId} and phase <> 'visible' returning id`,
  );
  if (hidden.length === 0) return;
  let deleted: unknown[];
  do {
    deleted = await db.query(sql`
      with page as (select array(select id from items where batch_id = ${batchId} limit ${PAGE}) as ids),
      documents as (delete from texts where item_id = any((select ids from page)::uuid[]))
      delete from items where id = any((select ids from page)::uuid[]) returning 1`);
  } while (deleted.length > 0);
  await db.query(sql`delete from batches where id = ${batchId}`);
}

/** Hidden batches whose ingest process has gone quiet. */
export async function findAbandonedBatches(db: Queryable, quietMs: number): Promise<string[]> {
  const rows = await db.query<{ id: string }>(sql`
    select id from batches
    where finished_at is null and phase <> 'visible' and opened_at < now() - ${quietMs} * interval '1 ms'`);
  return rows.map((row) => row.id);
}
