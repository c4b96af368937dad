import sql, { raw } from "sql-template-tag";
import { NIL } from "uuid";
import type { Database, Queryable } from "../database.ts";
import { condemn } from "./deletions.ts";
import { below, daysAgo, IS_USED, UNFINISHED } from "./object-use.ts";

// Each of these yields how much it has deleted, or in a dry run would delete, a page at a time.

const PAGE = 2000;

export interface Expiring {
  tenantId: string;
  days: number;
  dryRun: boolean;
}

/** Deletes the texts or summaries of items that ended `days` ago. */
export async function* expireDocuments(
  db: Queryable,
  table: "texts" | "summaries",
  { tenantId, days, dryRun }: Expiring,
): AsyncGenerator<number> {
  for (let after: string | undefined = NIL; after; ) {
    // No item ends before it is made, so the scan stops at the first page of items that are all too young.
    const [page]: { expired: number; last?: string }[] = await db.query(sql`
      with page as (
        select item_id, i.* from (
          select item_id from ${raw(table)} where tenant_id = ${tenantId} and item_id > ${after}
          order by item_id limit ${PAGE}
        ) kept, lateral (
          select not ${UNFINISHED} and updated_at <= ${daysAgo(days)} as expired,
            created_at <= ${daysAgo(days)} as aged
          from items i where id = item_id limit 1
        ) i
      ), deleted as (
        delete from ${raw(table)} where not ${dryRun} and item_id = any(array(select item_id from page where expired))
      )
      select count(*) filter (where expired) as expired,
        case when bool_or(aged or expired) then max(item_id::text collate "C") end as last
      from page`);
    yield page?.expired ?? 0;
    after = page?.last;
  }
}

/** The summaries of a long document's parts are of no use without its text, and are kept no longer than a summary. */
export async function* expireParts(db: Queryable): AsyncGenerator<number> {
  const days = sql`least(
    (settings->'retention'->>'textDays')::float8, (settings->'retention'->>'summaryDays')::float8)`;
  for (;;) {
    const deleted = await db.query(sql`
      delete from parts where item_id = any(array(
        select item_id from parts p where (
          select not ${UNFINISHED} and i.updated_at <= ${daysAgo(days)}
          from items i join tenants t on t.id = i.tenant_id where i.id = p.item_id)
        limit ${PAGE}))
      returning 1`);
    if (deleted.length === 0) return;
    yield deleted.length;
  }
}

/** Marks for deletion the uploads that nothing names, and that nobody has sent or asked for in `days`. */
export async function* expireUploads(
  db: Database,
  { tenantId, days, dryRun }: Expiring,
): AsyncGenerator<number> {
  const expired = sql`(touched_at <= ${daysAgo(days)} and state not in ('pending', 'deleting') and not ${IS_USED})`;
  for (let after = ""; ; ) {
    const rows = await db.query<{ key: string; expired: boolean }>(sql`
      select key, ${expired} as expired
      from (
        select * from objects o where ${below(`${tenantId}/uploads`)} and key > ${after}
        order by key limit ${PAGE}
      ) o
      order by key`);
    const last = rows.at(-1);
    if (!last) return;
    after = last.key;
    const keys = rows.filter((row) => row.expired).map((row) => row.key);
    yield (dryRun ? keys : await condemn(db, keys, expired)).length;
  }
}
