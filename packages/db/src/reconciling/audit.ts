import { ItemState } from "@penstock/contracts";
import sql, { join, raw } from "sql-template-tag";
import { NIL } from "uuid";
import type { Database, Queryable } from "../database.ts";
import { USAGE_SUMS } from "../usage-columns.ts";
import { UNFINISHED } from "./object-use.ts";

// Triggers keep each sum in the transaction that changes its parts, so within one snapshot the two are
// equal under any load. Each check yields what it finds, a page at a time.

const PAGE = 20_000;
const BATCH_PAGE = 500;

export interface Discrepancy {
  tenantId: string;
  itemId: string | null;
  ref: string | null;
  message: string;
}

type Check = (db: Database) => AsyncGenerator<Discrepancy[]>;

const COUNTED = ItemState.options.map((state) => sql`b.${raw(state)}`);
const RECOUNTED = ItemState.options.map((state) => sql`count(*) filter (where state = ${state})`);

/** The next batches, with about a page of items among them. */
async function nextBatches(db: Queryable, after: string): Promise<string[]> {
  const rows = await db.query<{ id: string }>(sql`
    select id from (
      select id, sum(requested) over (order by id) - requested as before
      from (
        select id, requested from batches where id > ${after} and phase = 'visible'
        order by id limit ${BATCH_PAGE}
      ) page
    ) sized where before < ${PAGE} order by id`);
  return rows.map((row) => row.id);
}

const auditBatches: Check = async function* (db) {
  for (let ids = await nextBatches(db, NIL); ids.length > 0; ids = await nextBatches(db, ids.at(-1) ?? NIL)) {
    // A deleted tenant's items are gone, and its ledger is not.
    yield await db.query<Discrepancy>(sql`
      select tenant_id, null as item_id, null as ref,
        format('The counts of batch %s are not those of its items.', id) as message
      from batches b where id = any(${ids}) and tenant_id not in (select id from tenants where deleted_at is not null)
        and (b.requested, ${join(COUNTED)})
          <> (select count(*), ${join(RECOUNTED)} from items where batch_id = b.id)`);
    yield await db.query<Discrepancy>(sql`
      select tenant_id, null as item_id, null as ref,
        format('The totals of batch %s are not the sums of its entries.', id) as message
      from batches b where id = any(${ids}) and kind = 'summary' and array(
        select days::text from (
          select day, sum(documents), ${USAGE_SUMS} from ledger_totals where batch_id = b.id group by 1
        ) days order by day
      ) <> array(
        select days::text from (
          select at::date as day, count(*), ${USAGE_SUMS} from ledger where batch_id = b.id group by 1
        ) days order by day)`);
  }
};

/** A document has an entry for each round that has ended. */
const auditEntries: Check = async function* (db) {
  for (let after: string | undefined = NIL; after; ) {
    const [page]: { last?: string; found: Discrepancy[] }[] = await db.query(sql`
      with page as (
        select id, batch_id, tenant_id, ref, kind, state, round from items
        where id > ${after} order by id limit ${PAGE}
      ),
      documents as materialized (
        select *, round - (${UNFINISHED})::int as due, (select count(*) from ledger where item_id = i.id) as entered
        from page i where kind = 'summary'
      )
      select (select id from page order by id desc limit 1) as last, array(
        select jsonb_build_object('tenantId', tenant_id, 'itemId', id, 'ref', ref,
          'message', format('The document has %s ledger entries, and should have %s.', entered, due))
        from documents d where entered <> due and (select phase from batches where id = d.batch_id) = 'visible'
      ) as found`);
    yield page?.found ?? [];
    after = page?.last;
  }
};

const auditHolds: Check = async function* (db) {
  yield await db.query<Discrepancy>(sql`
    select c.tenant_id, c.item_id, i.ref, format('The hold of call %s has outlived its attempt.', c.id) as message
    from calls c left join lateral (select * from items where id = c.item_id limit 1) i on true
    where c.outcome in ('open', 'reserved') and c.hold_tokens > 0 and case when c.outcome = 'open'
      then i.state = 'running' and i.attempt = c.attempt else i.state in ('running', 'retryable') end is not true`);
};

export const AUDITS: Check[] = [auditBatches, auditEntries, auditHolds];
