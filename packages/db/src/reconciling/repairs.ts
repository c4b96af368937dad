import type { FocalPoint, Preset, Reason } from "@penstock/contracts";
import sql, { type Sql } from "sql-template-tag";
import type { Queryable } from "../database.ts";
import type { ItemInput } from "../item-columns.ts";
import type { NewObject } from "../manifest.ts";
import { json } from "../sql.ts";
import { reopening } from "../steering.ts";
import { below, IMAGE, IS_UPLOAD, NAME, REPLACED, TENANT, UNFINISHED, UNRESTORED } from "./object-use.ts";

// A repair is an item that has succeeded before and is reopened. It keeps its image, and restores all
// of that image's missing and damaged outputs. One item per image is enough.

const PAGE = 2000;
const MAX_SOURCES = 8;
const REPAIR: Reason = { code: "repair", message: "Reopened to restore missing or damaged outputs." };

export const IN_REPAIR = sql`i.image is not null and i.state <> 'succeeded'`;
const CAN_RUN = sql`i.lane is not null and i.tenant_id not in (select id from tenants where deleted_at is not null)`;

async function reopen(db: Queryable, ids: string[]): Promise<number> {
  if (ids.length === 0) return 0;
  const reopened = await db.query(sql`
    update items i set ${reopening(REPAIR)}
    where id = any(array(select id from items where id = any(${ids}) order by id for no key update))
      and not ${UNFINISHED} and ${CAN_RUN}
    returning 1`);
  return reopened.length;
}

/** A repair that gave up is taken again, so that one item carries the reason and the others stay as they are. */
const itemToReopen = (retryBefore: string): Sql => sql`
  select case when i.state = 'succeeded' or not ${UNFINISHED} and i.updated_at < ${retryBefore} then i.id end
  from items i where i.tenant_id = page.tenant_id and i.image = page.image and i.lane is not null
  order by ${UNFINISHED} desc, i.state <> 'succeeded' desc, i.result->'outputs' @> any(page.outputs) desc, i.id desc
  limit 1`;

/** Reopens an item for each image that has outputs to restore. Yields how many, a page at a time. */
export async function* reopenForRepair(db: Queryable, retryBefore: string): AsyncGenerator<number> {
  for (let after = ""; ; ) {
    const images = await db.query<{ lastKey: string; itemId: string | null }>(sql`
      select last_key, (${itemToReopen(retryBefore)}) as item_id from (
        select ${TENANT} as tenant_id, ${IMAGE} as image, max(key) as last_key,
          array_agg(jsonb_build_array(jsonb_build_object('name', ${NAME}))) as outputs
        from (
          select key from objects o where ${UNRESTORED} and key > ${after} and not ${IS_UPLOAD}
          order by key limit ${PAGE}
        ) o
        group by 1, 2
      ) page order by last_key`);
    const last = images.at(-1);
    if (!last) return;
    after = last.lastKey;
    yield await reopen(
      db,
      images.flatMap((image) => image.itemId ?? []),
    );
  }
}

/** Lets the repairs that gave up succeed, if their objects have come back some other way. */
export async function* reopenMended(db: Queryable): AsyncGenerator<number> {
  for (let after = { tenantId: "", image: "" }; ; ) {
    const items = await db.query<typeof after & { id: string; mended: boolean }>(sql`
      select id, tenant_id, image, not ${UNFINISHED} and not ${REPLACED}
        and not exists (
          select from objects o where ${UNRESTORED} and ${below(sql`i.tenant_id || '/' || i.image`)}
        ) as mended
      from items i where ${IN_REPAIR} and (tenant_id, image) > (${after.tenantId}, ${after.image})
      order by tenant_id, image limit ${PAGE}`);
    const last = items.at(-1);
    if (!last) return;
    after = last;
    yield await reopen(
      db,
      items.filter((item) => item.mended).map((item) => item.id),
    );
  }
}

interface RepairProgress {
  /** Items. */
  repairing: number;
  /** Objects. */
  unrestored: number;
}

export async function findRepairProgress(db: Queryable): Promise<RepairProgress> {
  const [progress] = await db.query<RepairProgress>(sql`
    select (select count(*) from items i where ${IN_REPAIR} and ${UNFINISHED}) as repairing,
      (select count(*) from objects o where ${UNRESTORED}) as unrestored`);
  return progress as RepairProgress;
}

export interface Repair {
  image: string;
  /** Where the tenant's other items got this image. */
  otherSources: Pick<ItemInput, "url" | "upload">[];
}

/** Undefined for an item that has never succeeded. */
export async function findRepair(db: Queryable, itemId: string): Promise<Repair | undefined> {
  const [repair] = await db.query<Repair>(sql`
    select image, array(
      select jsonb_strip_nulls(jsonb_build_object('url', input->'url', 'upload', input->'upload')) from items
      where tenant_id = i.tenant_id and image = i.image and lane is not null
        and coalesce(input->'url', input->'upload') <> coalesce(i.input->'url', i.input->'upload')
      group by input->'url', input->'upload'
      order by input->'upload' is null, max(created_at) desc limit ${MAX_SOURCES}
    ) as other_sources
    from items i where id = ${itemId} and image is not null`);
  return repair;
}

/** Outputs that were rendered together, and what with. Another preset can give slightly different bytes. */
interface Original {
  variants: Preset["variants"];
  focalPoint: FocalPoint | null;
  /** By output name, in hex. */
  checksums: Record<string, string>;
}

/** Those of an image's outputs that are missing or damaged. */
export function findOriginals(db: Queryable, tenantId: string, image: string): Promise<Original[]> {
  return db.query<Original>(sql`
    select b.variants, i.input->'focalPoint' as focal_point, lacking.checksums from (
      select item_id, jsonb_object_agg(${NAME}, encode(checksum, 'hex')) as checksums
      from objects o where ${UNRESTORED} and ${below(`${tenantId}/${image}`)} group by item_id
    ) lacking join items i on i.id = lacking.item_id join batches b on b.id = i.batch_id`);
}

/** Commits missing or damaged objects that have been written again, and returns their keys. */
export async function restoreObjects(db: Queryable, objects: NewObject[]): Promise<Set<string>> {
  const rows = await db.query<{ key: string }>(sql`
    update objects o set state = 'committed', touched_at = now(), bytes = r.bytes,
      checksum = decode(r.checksum, 'hex')
    from jsonb_to_recordset(${json(objects)}) as r(key text, bytes int, checksum text)
    where o.key = r.key and o.key = any(array(
      select key from objects o where key = any(${objects.map((object) => object.key)}) and ${UNRESTORED}
      order by key for no key update))
    returning o.key`);
  return new Set(rows.map((row) => row.key));
}
