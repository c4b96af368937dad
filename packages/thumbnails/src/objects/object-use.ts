import { UNFINISHED } from "@penstock/engine";
import { type Sql, sql } from "@penstock/postgres";

// Who uses an object. In these fragments `o` is its manifest row and `i` an item.

export const TENANT = sql`split_part(o.key, '/', 1)`;
export const IMAGE = sql`split_part(o.key, '/', 2)`;
export const NAME = sql`split_part(o.key, '/', 3)`;
export const IS_UPLOAD = sql`${IMAGE} = 'uploads'`;
export const UNRESTORED = sql`o.state in ('missing', 'damaged')`;

/** The keys below `folder`, as an index range: "0" is the character after "/". */
export const below = (folder: Sql | string): Sql =>
  sql`o.key > ${folder} || '/' and o.key < ${folder} || '0'`;

export const OF_IMAGE = sql`i.tenant_id = ${TENANT} and i.image = ${IMAGE}`;
export const LISTS_OUTPUT = sql`
  ${OF_IMAGE} and i.result->'outputs' @> jsonb_build_array(jsonb_build_object('name', ${NAME}))`;

/** An upload's id is its checksum. */
const UPLOAD_ID = sql`encode(o.checksum, 'hex')`;
export const NAMES_UPLOAD = sql`i.tenant_id = ${TENANT} and i.input->>'upload' = ${UPLOAD_ID}`;

const HOLDS_UPLOAD = sql`tenant_id = ${TENANT} and strpos(variants::text, ${UPLOAD_ID}) > 0`;
const IS_WATERMARK = sql`exists (select from presets where ${HOLDS_UPLOAD})`;

/** An earlier batch's watermark is still needed to repair that batch's outputs. */
export const IS_USED = sql`case when ${IS_UPLOAD}
  then exists (select from items i where ${NAMES_UPLOAD}) or ${IS_WATERMARK}
    or exists (select from batches where variants::text like '%"watermark":%' and ${HOLDS_UPLOAD})
  else exists (select from items i where ${LISTS_OUTPUT}) end`;

/** A later item has succeeded in its place: the same ref, position and preset. */
export const REPLACED = sql`exists (
  select from items later where later.tenant_id = i.tenant_id and later.ref = i.ref and later.batch_id > i.batch_id
    and later.position = i.position and later.state = 'succeeded'
    and (select preset from batches where id = later.batch_id) = (select preset from batches where id = i.batch_id)
  offset 0)`;

const CURRENT = sql`(${UNFINISHED} or not ${REPLACED})`;

/** Used by a current preset, or by an item that nothing has replaced. */
export const IS_LIVE = sql`case when ${IS_UPLOAD}
  then exists (select from items i where ${NAMES_UPLOAD} and ${CURRENT}) or ${IS_WATERMARK}
  else exists (select from items i where ${LISTS_OUTPUT} and ${CURRENT}) end`;
