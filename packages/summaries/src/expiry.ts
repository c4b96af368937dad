import type { ExpiredCounts } from "@penstock/contracts";
import { type Reconciler, type TenantRow, UNFINISHED } from "@penstock/engine";
import { daysAgo, type Queryable, raw, sql, sumPages } from "@penstock/postgres";
import { NIL } from "uuid";

const PAGE = 2000;

/** Deletes the texts or summaries of items that ended `days` ago. Yields how many, a page at a time. */
async function* expireDocuments(
  db: Queryable,
  table: "texts" | "summaries",
  tenantId: string,
  days: number,
  dryRun: boolean,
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

export async function expireTexts(
  { db, signal }: Reconciler,
  { id, settings }: TenantRow,
  dryRun: boolean,
): Promise<ExpiredCounts> {
  const { textDays, summaryDays } = settings.retention;
  const expire = async (table: "texts" | "summaries", days: number | null): Promise<number> =>
    days === null ? 0 : sumPages(signal, expireDocuments(db, table, id, days, dryRun));
  const counts = {
    texts: await expire("texts", textDays),
    summaries: await expire("summaries", summaryDays),
  };

  // The summaries of a long document's parts are of no use without its text, and are kept no longer than a summary.
  const partDays = Math.min(textDays ?? Infinity, summaryDays ?? Infinity);
  if (dryRun || partDays === Infinity) return counts;
  const deleteParts = sql`
    delete from parts where item_id = any(array(
      select item_id from parts p where (
        select tenant_id = ${id} and not ${UNFINISHED} and updated_at <= ${daysAgo(partDays)} from items i where id = p.item_id)
      limit ${PAGE}))
    returning 1`;
  while ((await db.query(deleteParts)).length > 0) signal.throwIfAborted();
  return counts;
}
