import { isUploadKey, parseOutputKey } from "@penstock/contracts";
import { lockedItems, type TenantRow, UNFINISHED } from "@penstock/engine";
import { pagesAfter, type Queryable, sql } from "@penstock/postgres";
import { deleteMarked, lockObjects, markDeleting } from "../objects/deletions.ts";
import { confirmStore, type ObjectKeeper } from "../objects/object-keeper.ts";
import { below, IS_USED } from "../objects/object-use.ts";
import { keyOfUpload } from "../objects/secret-names.ts";

const PAGE = 2000;

/** Locks the items' uploads, every output of their images, and what their cancelled attempts had begun to write. */
async function lockObjectsOf(tx: Queryable, tenant: TenantRow, ids: string[]): Promise<string[]> {
  const items = await tx.query<{ upload: string | null }>(
    sql`select distinct input->>'upload' as upload from items where id = any(${ids})`,
  );
  const uploads = items.flatMap(({ upload }) =>
    upload ? keyOfUpload(tenant.id, tenant.secret, upload) : [],
  );
  return lockObjects(
    tx,
    sql`key = any(${uploads}::text[] || array(
      select unnest(array(select key from objects o where ${below(sql`tenant_id || '/' || image`)}))
      from (select distinct tenant_id, image from items where id = any(${ids}) and image is not null) images
      union all
      select key from objects o where state = 'pending' and ${below(tenant.id)} and item_id = any(${ids})))`,
  );
}

/** Forgets erased items' sources, and marks for deletion the objects that no other item uses. */
export async function releaseObjects(tx: Queryable, tenant: TenantRow, ids: string[]): Promise<void> {
  const keys = await lockObjectsOf(tx, tenant, ids);
  await tx.query(sql`
    delete from sources where tenant_id = ${tenant.id} and url_hash = any(array(
      select url_hash from sources s, (select distinct input->>'url' as url from items where id = any(${ids})) erased
      where s.tenant_id = ${tenant.id} and s.url_hash = sha256(convert_to(erased.url, 'UTF8')) and not exists (
        select from items
        where tenant_id = s.tenant_id and image = s.image and input->>'url' = erased.url and lane is not null)
      order by url_hash for update of s))`);
  await tx.query(sql`update items set image = null, input = input - 'upload' where ${lockedItems(ids)}`);
  const beingWritten = sql`state = 'pending' and exists (select from items i where id = o.item_id and ${UNFINISHED})`;
  await markDeleting(tx, keys, sql`not ${IS_USED} and not (${beingWritten})`);
}

/** Deletes a tenant's sources, presets and objects. */
export async function eraseTenantImages(keeper: ObjectKeeper, tenantId: string): Promise<void> {
  const { db, store, signal } = keeper;
  const deleteSources = sql`
    delete from sources where tenant_id = ${tenantId}
      and url_hash = any(array(select url_hash from sources where tenant_id = ${tenantId} limit ${PAGE}))
    returning 1`;
  while ((await db.query(deleteSources)).length > 0) signal.throwIfAborted();
  await db.query(sql`
    with gone as (delete from presets where tenant_id = ${tenantId})
    update batches set preset = null, variants = null where tenant_id = ${tenantId} and preset is not null`);

  await confirmStore(keeper);
  const markPage = (last?: { key: string }): Promise<{ key: string }[]> =>
    db.query(sql`
    with marked as (
      update objects set state = 'deleting' where key = any(array(
        select key from objects o where ${below(tenantId)} and key > ${last?.key ?? ""}
        order by key limit ${PAGE} for no key update))
      returning key
    )
    select key from marked order by key desc limit 1`);
  for await (const _page of pagesAfter(markPage)) signal.throwIfAborted();
  await deleteMarked(keeper, tenantId);

  // The manifest does not know what was written after the backup that the database may have come from.
  await confirmStore(keeper);
  for await (const page of store.list(`${tenantId}/`)) {
    signal.throwIfAborted();
    await store.delete(page.map(({ key }) => key).filter((key) => parseOutputKey(key) || isUploadKey(key)));
  }
}

/** An upload that was under way when its tenant was deleted can land after the erasure, which is then done again. */
export async function reopenErasures(db: Queryable): Promise<void> {
  await db.query(sql`
    update tenants t set erased_at = null
    where erased_at is not null and (select min(key) from objects o where ${below(sql`t.id`)}) is not null`);
}
