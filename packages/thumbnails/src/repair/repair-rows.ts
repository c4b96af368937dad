import type { FocalPoint, Preset, Reason } from "@penstock/contracts";
import { lockedItems, reopening, UNFINISHED } from "@penstock/engine";
import { pagesAfter, type Queryable, type Sql, sql } from "@penstock/postgres";
import { below, IMAGE, IS_UPLOAD, NAME, REPLACED, TENANT, UNRESTORED } from "../objects/object-use.ts";
import type { ImageInput } from "../stored-shapes.ts";

// A repair is an item that has succeeded before and is reopened. It keeps its image, and restores all
// of that image's missing and damaged outputs. One item per image is enough.

const PAGE = 2000;
const MAX_SOURCES = 8;
const REPAIR: Reason = { code: "repair", message: "Reopened to restore missing or damaged outputs." };

export const IN_REPAIR = sql`i.image is not null and i.state <> 'succeeded'`;
const CAN_RUN = sql`i.lane is not null and i.tenant_id not in (select id from tenants where deleted_at is not null)`;

export async function reopen(db: Queryable, ids: string[]): Promise<number> {
  if (ids.length === 0) return 0;
  const reopened = await db.query(sql`
    update items i set ${reopening(REPAIR)}
    where ${lockedItems(ids)} and not ${UNFINISHED} and ${CAN_RUN}
    returning 1`);
  return reopened.length;
}

/** Orders an image's items by which should repair it. One that tried before comes first, so that only one shows a failure. */
export const repairerFirst = (outputs: Sql): Sql => sql`
  ${UNFINISHED} desc, i.state <> 'succeeded' desc, i.result->'outputs' @> any(${outputs}) desc, i.id desc`;

const itemToReopen = (retryBefore: string): Sql => sql`
  select case when i.state = 'succeeded' or not ${UNFINISHED} and i.updated_at < ${retryBefore} then i.id end
  from items i where i.tenant_id = page.tenant_id and i.image = page.image and i.lane is not null
  order by ${repairerFirst(sql`page.outputs`)} limit 1`;

/** Reopens an item for each image that has outputs to restore. Yields how many, a page at a time. */
export async function* reopenForRepair(db: Queryable, retryBefore: string): AsyncGenerator<number> {
  type Image = { lastKey: string; itemId: string | null };
  const nextImages = (last?: Image): Promise<Image[]> =>
    db.query(sql`
      select last_key, (${itemToReopen(retryBefore)}) as item_id from (
        select ${TENANT} as tenant_id, ${IMAGE} as image, max(key) as last_key,
          array_agg(jsonb_build_array(jsonb_build_object('name', ${NAME}))) as outputs
        from (
          select key from objects o where ${UNRESTORED} and key > ${last?.lastKey ?? ""} and not ${IS_UPLOAD}
          order by key limit ${PAGE}
        ) o
        group by 1, 2
      ) page order by last_key`);
  for await (const images of pagesAfter(nextImages))
    yield await reopen(
      db,
      images.flatMap((image) => image.itemId ?? []),
    );
}

/** Reopens the repairs that gave up if their objects have come back some other way, so that they succeed. */
export async function* reopenMended(db: Queryable): AsyncGenerator<number> {
  type InRepair = { id: string; tenantId: string; image: string; mended: boolean };
  const nextItems = (last?: InRepair): Promise<InRepair[]> =>
    db.query(sql`
      select id, tenant_id, image, not ${UNFINISHED} and not ${REPLACED}
        and not exists (
          select from objects o where ${UNRESTORED} and ${below(sql`i.tenant_id || '/' || i.image`)}
        ) as mended
      from items i where ${IN_REPAIR} and (tenant_id, image) > (${last?.tenantId ?? ""}, ${last?.image ?? ""})
      order by tenant_id, image limit ${PAGE}`);
  for await (const items of pagesAfter(nextItems))
    yield await reopen(
      db,
      items.filter((item) => item.mended).map((item) => item.id),
    );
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
  otherSources: Pick<ImageInput, "url" | "upload">[];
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
interface FirstRendering {
  variants: Preset["variants"];
  focalPoint: FocalPoint | null;
  /** By output name, in hex. */
  checksums: Record<string, string>;
}

/** How an image's missing and damaged outputs were first rendered. */
export function findFirstRenderings(
  db: Queryable,
  tenantId: string,
  image: string,
): Promise<FirstRendering[]> {
  return db.query<FirstRendering>(sql`
    select b.variants, i.input->'focalPoint' as focal_point, lacking.checksums from (
      select item_id, jsonb_object_agg(${NAME}, encode(checksum, 'hex')) as checksums
      from objects o where ${UNRESTORED} and ${below(`${tenantId}/${image}`)} group by item_id
    ) lacking join items i on i.id = lacking.item_id join batches b on b.id = i.batch_id`);
}
