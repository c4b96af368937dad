import type { FocalPoint, Warning } from "@penstock/contracts";
import { type Database, daysAgo, json, type Queryable, sql } from "@penstock/postgres";
import { lockObjects, markDeleting } from "../objects/deletions.ts";
import { below, IS_LIVE, IS_UPLOAD, LISTS_OUTPUT, NAME, UNRESTORED } from "../objects/object-use.ts";

const PAGE = 1000;

const DELETED: Warning = {
  code: "outputs_deleted",
  message: "A newer item has replaced this one, and some of its outputs have been deleted.",
};

export interface AgingOutput {
  key: string;
  name: string;
  retired: boolean;
  /** Whether it has been retired for long enough or, if it is not retired, would be at once. */
  due: boolean;
  /** The focal points of the items that list it. Null if it is current, or if a newest item lists it. */
  focalPoints: FocalPoint[] | null;
}

/** The tenant's next manifest rows. `currentNames` are the outputs of its presets, without a focal point. */
export function listAgingOutputs(
  db: Queryable,
  tenantId: string,
  { days, currentNames, afterKey }: { days: number; currentNames: string[]; afterKey: string },
): Promise<AgingOutput[]> {
  return db.query<AgingOutput>(sql`
    select key, ${NAME} as name, retired_at is not null as retired,
      coalesce(retired_at, now()) <= ${daysAgo(days)} as due,
      case when ${IS_UPLOAD} or state in ('pending', 'deleting') or ${NAME} = any(${currentNames}) then null
        when not ${IS_LIVE} then array(
          select distinct i.input->'focalPoint' from items i where ${LISTS_OUTPUT} and i.input ? 'focalPoint')
      end as focal_points
    from (select * from objects o where ${below(tenantId)} and key > ${afterKey} order by key limit ${PAGE}) o
    order by key`);
}

/** Starts the clock of outputs that have become old, or stops that of outputs that are in use again. */
export async function toggleRetired(db: Queryable, keys: string[]): Promise<void> {
  if (keys.length === 0) return;
  await db.query(sql`
    update objects set retired_at = case when retired_at is null then now() end
    where key = any(array(select key from objects where key = any(${keys}) order by key for no key update))`);
}

/** Marks for deletion those of `keys` that only replaced items use, and takes them off those items. Returns them. */
export async function condemnReplaced(
  db: Database,
  keys: string[],
  only: "unrestored" | "any",
): Promise<string[]> {
  if (keys.length === 0) return [];
  return db.transaction(async (tx) => {
    const locked = await lockObjects(tx, sql`key = any(${keys}) and (${only === "any"} or ${UNRESTORED})`);
    const marked = await markDeleting(tx, locked, sql`not ${IS_LIVE}`);
    await tx.query(sql`
      update items set
        result = jsonb_set(result, '{outputs}', (
          select coalesce(jsonb_agg(output order by n), '[]')
          from jsonb_array_elements(result->'outputs') with ordinality as listed(output, n)
          where tenant_id || '/' || image || '/' || (output->>'name') <> all(${marked}))),
        warnings = case when warnings @> ${json([DELETED])} then warnings
          else coalesce(warnings, '[]') || ${json([DELETED])} end
      where id = any(array(
        select id from items where id = any(array(
          select user_id from unnest(${marked}::text[]) as o(key),
            unnest(array(select id from items i where ${LISTS_OUTPUT})) as user_id))
        order by id for no key update))`);
    return marked;
  });
}
