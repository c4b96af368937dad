import { randomBytes } from "node:crypto";
import { exclusively, pagesAfter, type Queryable, sql } from "@penstock/postgres";
import { cancelItems } from "../batches/cancel.ts";
import { discardBatch } from "../batches/loading.ts";
import { deleteItems, UNFINISHED } from "../items/items.ts";
import type { Reconciler } from "../kind.ts";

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

/** Cancels the tenant's work. True once none of it is running. */
async function stopWork(reconciler: Reconciler, tenantId: string): Promise<boolean> {
  const { db, signal } = reconciler;
  const unfinished = sql`select id, phase from batches where tenant_id = ${tenantId} and finished_at is null`;
  for (const { id, phase } of await db.query<{ id: string; phase: string }>(unfinished)) {
    signal.throwIfAborted();
    await (phase === "visible" ? cancelItems(reconciler, id) : discardBatch(reconciler, id));
  }
  return (await db.query(unfinished)).length === 0;
}

/** Goes as far as it can now. Each step is safe to repeat, and those that need only Postgres come first. */
async function eraseTenant(reconciler: Reconciler, tenantId: string): Promise<void> {
  const { db, queues, signal, log, complain } = reconciler;
  const kinds = Object.values(reconciler.kinds);
  if (!(await stopWork(reconciler, tenantId))) return;
  const deletePage = (from = ""): Promise<string[]> =>
    deleteItems(
      reconciler,
      sql`tenant_id = ${tenantId} and ref >= ${from} and not ${UNFINISHED} order by ref limit ${PAGE}`,
    );
  for await (const _refs of pagesAfter(deletePage)) signal.throwIfAborted();
  // Batches stay, without what the tenant wrote in them, because its bill names them.
  await db.query(sql`
    with gone_keys as (delete from api_keys where tenant_id = ${tenantId}),
      gone_settings as (delete from later_settings where tenant_id = ${tenantId}),
      gone_outbox as (delete from outbox where tenant_id = ${tenantId}),
      gone_deliveries as (delete from deliveries where tenant_id = ${tenantId})
    update batches set filename = null, idempotency_key = null, request_hash = null
    where tenant_id = ${tenantId} and request_hash is not null`);
  // Redis holds only ids, so its outage must not hold up the rest.
  await Promise.all(kinds.map(({ name }) => queues.remove(name, tenantId))).catch((error: unknown) =>
    complain("could not remove a deleted tenant's queues", error),
  );
  await Promise.all(kinds.map((kind) => kind.eraseTenant?.(reconciler, tenantId)));
  // An item is left if a late request reopened it. The tenant is then erased again.
  const erased = await db.query(sql`
    update tenants set erased_at = now(), secret = ${randomBytes(32)}
    where id = ${tenantId} and (select min(ref) from items where tenant_id = ${tenantId}) is null returning 1`);
  if (erased.length > 0) log.info({ tenantId }, "erased a tenant");
}

export async function eraseDeletedTenants(reconciler: Reconciler): Promise<void> {
  const { db, signal, complain } = reconciler;
  const deleted = sql`select id from tenants where deleted_at is not null and erased_at is null order by deleted_at`;
  for (const { id } of await db.query<{ id: string }>(deleted)) {
    await exclusively(db, `erasure of ${id}`, (lost) =>
      eraseTenant({ ...reconciler, signal: AbortSignal.any([signal, lost]) }, id),
    ).catch((error: unknown) => {
      signal.throwIfAborted();
      complain("could not erase a tenant; it will be tried again", error);
    });
  }
}
