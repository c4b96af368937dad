import type { Entry, LedgerFilter, Page, PageQuery } from "@penstock/contracts";
import sql, { empty, type Sql } from "sql-template-tag";
import type { Queryable } from "./database.ts";
import { toPage } from "./pages.ts";
import { findTenant } from "./tenants.ts";
import { toUsage, type UsageColumns } from "./usage-columns.ts";

type EntryRow = Omit<Entry, "id" | "usage" | "calls" | "prices"> &
  UsageColumns & {
    id: number;
    prices: Entry["prices"] | null;
    calls: (Omit<Entry["calls"][number], "usage"> & UsageColumns)[];
  };

function toEntry(row: EntryRow): Entry {
  const { at, itemId, batchId, ref, contentHash, state, profile, model, basis, reusedFrom } = row;
  const calls = row.calls.map((call) => ({
    id: call.id,
    requestId: call.requestId,
    outcome: call.outcome,
    month: call.month,
    usage: toUsage(call),
  }));
  return {
    id: String(row.id),
    at,
    itemId,
    batchId,
    ref,
    contentHash,
    state,
    profile,
    model,
    prices: row.prices ?? {},
    basis,
    reusedFrom,
    usage: toUsage(row),
    calls,
  };
}

/** Whether `time` falls in `month` (YYYY-MM). Sessions run in UTC. */
export function inMonth(time: Sql, month: string): Sql {
  const first = sql`${`${month}-01`}::date`;
  return sql`${time} >= ${first} and ${time} < (${first} + interval '1 month')::date`;
}

/** Oldest first. */
export async function listEntries(
  db: Queryable,
  tenantId: string,
  { batch, month, ref, cursor, limit }: LedgerFilter & PageQuery,
): Promise<Page<Entry>> {
  // The items' index finds a ref's entries, but a deleted tenant has no items.
  const indexed = ref !== undefined && !(await findTenant(db, tenantId))?.deletedAt;
  const itemsOfRef = sql`select id from items where tenant_id = ${tenantId} and ref = ${ref}`;
  // A batch has one tenant. Given both before it has statistics, Postgres would sort the whole batch for each page.
  const rows = await db.query<EntryRow>(sql`
    select * from (
      select * from ledger where ${batch ? sql`batch_id = ${batch}` : sql`tenant_id = ${tenantId}`}
        ${month ? sql`and ${inMonth(sql`at`, month)}` : empty}
        ${ref === undefined ? empty : sql`and ref = ${ref}`}
        ${indexed ? sql`and item_id = any(array(${itemsOfRef}))` : empty}
        ${cursor ? sql`and (at, id) > ((select at from ledger where id = ${cursor}), ${cursor})` : empty}
      order by at, id limit ${limit + 1}
    ) page where tenant_id = ${tenantId} order by at, id`);
  return toPage(rows.map(toEntry), limit, (entry) => entry.id);
}
