import type { Kind, Preset, Reason } from "@penstock/contracts";
import sql, { type Sql } from "sql-template-tag";
import type { Database, Queryable } from "../database.ts";
import { keyOfUpload } from "../secret-names.ts";
import { json } from "../sql.ts";
import { CANCEL } from "../steering.ts";
import type { TenantRow } from "../tenants.ts";
import { lockObjects, markDeleting } from "./deletions.ts";
import { below, IS_USED, UNFINISHED } from "./object-use.ts";

const ERASED: Reason = { code: "erased", message: "Erased on request." };

/**
 * An import that is still loading counts if it is of thumbnails, since `regenerate` may have copied the ref
 * into it. Documents in one come after the request: they cannot be cancelled without a ledger entry.
 */
export function findItemsOfRef(
  db: Queryable,
  tenantId: string,
  ref: string,
): Promise<{ id: string; kind: Kind }[]> {
  return db.query(sql`
    select id, kind from items i where tenant_id = ${tenantId} and ref = ${ref}
      and (kind = 'thumbnail' or (select phase from batches where id = i.batch_id) = 'visible')`);
}

const locked = (ids: string[]): Sql =>
  sql`id = any(array(select id from items where id = any(${ids}) order by id for no key update))`;

interface CancelledItem {
  kind: Kind;
  variants: Preset["variants"] | null;
}

/** Cancels those that are unfinished, and keeps all from ever being reopened. Returns those that were waiting. */
export function haltItems(db: Database, ids: string[]): Promise<CancelledItem[]> {
  return db.transaction(async (tx) => {
    await tx.query(sql`update items set lane = null where ${locked(ids)}`);
    return tx.query<CancelledItem>(sql`
      with halted as (
        update items i set ${CANCEL} where id = any(${ids}) and ${UNFINISHED} returning kind, state, batch_id
      )
      select kind, (select variants from batches where id = batch_id) from halted where state = 'cancelled'`);
  });
}

export async function isAnyRunning(db: Queryable, ids: string[]): Promise<boolean> {
  return (
    (await db.query(sql`select from items where id = any(${ids}) and state = 'running' limit 1`)).length > 0
  );
}

/** The items' uploads, every output of their images, and what their cancelled attempts had begun to write. */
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

/**
 * Deletes what halted items hold, and marks the objects that no other item uses. The rows stay, with their
 * states, so that batch counts and the ledger still add up.
 */
export function eraseItems(db: Database, tenant: TenantRow, ids: string[]): Promise<void> {
  return db.transaction(async (tx) => {
    const keys = await lockObjectsOf(tx, tenant, ids);
    await tx.query(sql`
      delete from sources s using (select distinct input->>'url' as url from items where id = any(${ids})) erased
      where s.tenant_id = ${tenant.id} and s.url_hash = sha256(convert_to(erased.url, 'UTF8')) and not exists (
        select from items
        where tenant_id = s.tenant_id and image = s.image and input->>'url' = erased.url and lane is not null)`);
    // The focal point stays: it is needed to repair outputs that this item rendered and another ref uses.
    await tx.query(sql`
      with erased_texts as (delete from texts where item_id = any(${ids})),
        erased_parts as (delete from parts where item_id = any(${ids})),
        erased_summaries as (delete from summaries where item_id = any(${ids}))
      update items set input = jsonb_strip_nulls(jsonb_build_object('focalPoint', input->'focalPoint')),
        image = null, result = null, warnings = null, reason = ${json(ERASED)}, updated_at = now()
      where ${locked(ids)} and reason is distinct from ${json(ERASED)}`);
    await markDeleting(
      tx,
      keys,
      sql`not ${IS_USED}
        and not (state = 'pending' and exists (select from items i where id = o.item_id and ${UNFINISHED}))`,
    );
  });
}
