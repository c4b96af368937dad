import {
  type Entry,
  type LedgerFilter,
  type Page,
  type PageQuery,
  type StoredUsage,
  toUsage,
} from "@penstock/contracts";
import { findTenant } from "@penstock/engine";
import { empty, type Queryable, type Sql, sql, toPage } from "@penstock/postgres";

type Tariff = Pick<Entry["calls"][number], "profile" | "model" | "prices">;

type EntryRow = Omit<Entry, "id" | "usage" | "calls" | "prices"> &
  StoredUsage & {
    id: number;
    prices: Entry["prices"] | null;
    calls: (Omit<Entry["calls"][number], "usage" | keyof Tariff> & StoredUsage)[];
    /** By the call's id. Null where the entry's own are those of its only call. */
    tariffs: Record<string, Tariff> | null;
  };

function toEntry(row: EntryRow): Entry {
  const { at, itemId, batchId, ref, contentHash, state, profile, model, basis, reusedFrom } = row;
  const calls = row.calls.map((call) => ({
    id: call.id,
    requestId: call.requestId,
    outcome: call.outcome,
    month: call.month,
    ...(row.tariffs?.[call.id] ?? ({ profile, model, prices: row.prices } as Tariff)),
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
  // The tenant is checked outside. Given both conditions and no statistics, Postgres would sort the whole batch for each page.
  const rows = await db.query<EntryRow>(sql`
    select *, case when jsonb_array_length(calls) > 1 or basis = 'reused' and calls <> '[]' then (
      select jsonb_object_agg(c.id, jsonb_build_object('profile', c.profile, 'model', c.model, 'prices', c.prices))
      from calls c where c.item_id = page.item_id) end as tariffs
    from (
      select * from ledger where ${batch ? sql`batch_id = ${batch}` : sql`tenant_id = ${tenantId}`}
        ${month ? sql`and ${inMonth(sql`at`, month)}` : empty}
        ${ref === undefined ? empty : sql`and ref = ${ref}`}
        ${indexed ? sql`and item_id = any(array(${itemsOfRef}))` : empty}
        ${cursor ? sql`and (at, id) > ((select at from ledger where id = ${cursor}), ${cursor})` : empty}
      order by at, id limit ${limit + 1}
    ) page where tenant_id = ${tenantId} order by at, id`);
  return toPage(rows.map(toEntry), limit, (entry) => entry.id);
}

/** Writes the entries of documents that intake rejected. A trigger writes all others, when their documents end. */
export async function enterRejected(tx: Queryable, batchId: string): Promise<void> {
  for (let afterSeq: number | null = 0; afterSeq !== null; ) {
    const [page]: { lastSeq: number | null }[] = await tx.query(sql`
      select enter_in_ledger(array_agg(id)), max(seq) as last_seq from (
        select id, seq from items where batch_id = ${batchId} and state = 'rejected' and seq > ${afterSeq}
        order by seq limit 5000
      ) page`);
    afterSeq = page?.lastSeq ?? null;
  }
}
