import type { Match } from "@penstock/contracts";
import { type Queryable, type Sql, sql } from "@penstock/postgres";
import { validate as isUuid } from "uuid";

const MOST = 20;

/**
 * Items and batches with this id, and then the first refs that start with this text as typed, in upper
 * case or in lower case. Each ref takes one lookup in the index, however many items it has.
 */
export async function findMatches(
  db: Queryable,
  tenantId: string | undefined,
  text: string,
): Promise<Match[]> {
  const tenants = sql`select id from tenants where ${tenantId ? sql`id = ${tenantId}` : sql`deleted_at is null`}`;
  const byId = isUuid(text)
    ? await db.query<Match>(sql`
        select tenant_id as tenant, wanted.* from batches b, lateral (
          select 'batch' as is, b.id as value where b.id = ${text}
          union all select 'item', id from items where id = ${text} and batch_id = b.id
        ) wanted
        where b.id in (${text}, (select batch_id from items where id = ${text}))
          and phase = 'visible' and tenant_id in (${tenants})`)
    : [];

  const prefixes = [...new Set([text, text.toUpperCase(), text.toLowerCase()])];
  const firstRef = (after: Sql): Sql => sql`lateral (
    select ref from items where tenant_id = tenant and ref ${after} order by ref limit 1
  ) next where starts_with(next.ref, prefix)`;
  const refs = await db.query<Match>(sql`
    with recursive found as (
      (select tenant, prefix, next.ref, 1 as nth
       from (${tenants}) t(tenant), unnest(${prefixes}::text[]) as prefix, ${firstRef(sql`>= prefix`)}
       order by next.ref <> prefix, next.ref limit ${MOST})
      union all
      select tenant, prefix, next.ref, nth + 1 from found, ${firstRef(sql`> found.ref`)} and nth < ${MOST}
    )
    select tenant, 'ref' as is, ref as value from found
    group by tenant, ref order by ref <> all(${prefixes}::text[]), ref, tenant limit ${MOST}`);
  return [...byId, ...refs];
}
