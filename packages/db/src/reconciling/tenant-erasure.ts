import { randomBytes } from "node:crypto";
import type { Kind } from "@penstock/contracts";
import sql from "sql-template-tag";
import type { Queryable } from "../database.ts";
import { below, UNFINISHED } from "./object-use.ts";

// The generators yield how many rows each page had.

const PAGE = 2000;

/** Locks the tenant out, and leaves the rest to the reconciler. False if there never was such a tenant. */
export async function deleteTenant(db: Queryable, id: string): Promise<boolean> {
  const rows = await db.query(sql`
    update tenants set deleted_at = coalesce(deleted_at, now()), settings = settings || '{"webhook": null}'
    where id = ${id} returning 1`);
  return rows.length > 0;
}

export async function isErased(db: Queryable, id: string): Promise<boolean> {
  return (await db.query(sql`select from tenants where id = ${id} and erased_at is not null`)).length > 0;
}

export async function findTenantsToErase(db: Queryable): Promise<string[]> {
  const rows = await db.query<{ id: string }>(
    sql`select id from tenants where deleted_at is not null and erased_at is null order by deleted_at`,
  );
  return rows.map((row) => row.id);
}

/** An upload that was under way when its tenant was deleted can land after the erasure. */
export async function reopenErasures(db: Queryable): Promise<void> {
  await db.query(sql`
    update tenants t set erased_at = null
    where erased_at is not null and (select min(key) from objects o where ${below(sql`t.id`)}) is not null`);
}

export function findUnfinishedBatches(
  db: Queryable,
  tenantId: string,
): Promise<{ id: string; kind: Kind; visible: boolean }[]> {
  return db.query(sql`
    select id, kind, phase = 'visible' as visible from batches
    where tenant_id = ${tenantId} and finished_at is null`);
}

/** Deletes the tenant's final items and all that they hold. */
export async function* deleteItems(db: Queryable, tenantId: string): AsyncGenerator<number> {
  for (let after: string | undefined = ""; after !== undefined; ) {
    const [page]: { last: string | null; count: number }[] = await db.query(sql`
      with gone as (
        delete from items i where not ${UNFINISHED} and id = any(array(
          select id from items i where tenant_id = ${tenantId} and ref >= ${after} and not ${UNFINISHED}
          order by ref limit ${PAGE}))
        returning id, ref
      ), gone_texts as (delete from texts where item_id = any(array(select id from gone))),
      gone_parts as (delete from parts where item_id = any(array(select id from gone))),
      gone_summaries as (delete from summaries where item_id = any(array(select id from gone))),
      gone_transitions as (delete from transitions where item_id = any(array(select id from gone)))
      select max(ref) as last, count(*) from gone`);
    after = page?.last ?? undefined;
    yield page?.count ?? 0;
  }
}

/** Marks all of the tenant's objects for deletion. */
export async function* condemnObjects(db: Queryable, tenantId: string): AsyncGenerator<number> {
  for (let after: string | undefined = ""; after !== undefined; ) {
    const [page]: { last: string | null; count: number }[] = await db.query(sql`
      with marked as (
        update objects set state = 'deleting' where key = any(array(
          select key from objects o where ${below(tenantId)} and key > ${after}
          order by key limit ${PAGE} for no key update))
        returning key
      )
      select max(key) as last, count(*) from marked`);
    after = page?.last ?? undefined;
    yield page?.count ?? 0;
  }
}

export async function* deleteSources(db: Queryable, tenantId: string): AsyncGenerator<number> {
  for (;;) {
    const deleted = await db.query(sql`
      delete from sources where tenant_id = ${tenantId}
        and url_hash = any(array(select url_hash from sources where tenant_id = ${tenantId} limit ${PAGE}))
      returning 1`);
    if (deleted.length === 0) return;
    yield deleted.length;
  }
}

/** Batches stay, without what the tenant wrote in them, because the ledger and its totals name them. */
export async function forgetSettings(db: Queryable, tenantId: string): Promise<void> {
  await db.query(sql`
    with gone_keys as (delete from api_keys where tenant_id = ${tenantId}),
      gone_outbox as (delete from outbox where tenant_id = ${tenantId}),
      gone_deliveries as (delete from deliveries where tenant_id = ${tenantId}),
      gone_presets as (delete from presets where tenant_id = ${tenantId})
    update batches set filename = null, preset = null, variants = null, instructions = null, idempotency_key = null,
      request_hash = null
    where tenant_id = ${tenantId} and request_hash is not null`);
}

/** False while an item is left, such as one that a late request reopened. */
export async function markErased(db: Queryable, tenantId: string): Promise<boolean> {
  const rows = await db.query(sql`
    update tenants set erased_at = now(), secret = ${randomBytes(32)}
    where id = ${tenantId} and (select min(ref) from items where tenant_id = ${tenantId}) is null
    returning 1`);
  return rows.length > 0;
}
