import type { Kind } from "@penstock/contracts";
import { batchPages, type Discrepancy, type Reconciler, UNFINISHED } from "@penstock/engine";
import { type Queryable, sql } from "@penstock/postgres";
import { NIL } from "uuid";
import { auditSpending } from "./spending-audit.ts";
import { USAGE_SUMS } from "./usage-sums.ts";

const PAGE = 20_000;

function auditTotals(db: Queryable, kind: Kind, batchIds: string[]): Promise<Discrepancy[]> {
  return db.query<Discrepancy>(sql`
    select tenant_id, format('The totals of batch %s are not the sums of its entries.', id) as message
    from batches b where id = any(${batchIds}) and kind = ${kind} and array(
      select days::text from (
        select day, sum(documents), ${USAGE_SUMS} from ledger_totals where batch_id = b.id group by 1
      ) days order by day
    ) <> array(
      select days::text from (
        select at::date as day, count(*), ${USAGE_SUMS} from ledger where batch_id = b.id group by 1
      ) days order by day)`);
}

/** A document has an entry for each round that has ended. */
async function* auditEntries(db: Queryable, kind: Kind): AsyncGenerator<Discrepancy[]> {
  for (let after: string | undefined = NIL; after; ) {
    const [page]: { last?: string; found: Discrepancy[] }[] = await db.query(sql`
      with page as (
        select id, batch_id, tenant_id, ref, kind, state, round from items
        where id > ${after} order by id limit ${PAGE}
      ),
      documents as materialized (
        select *, round - (${UNFINISHED})::int as due, (select count(*) from ledger where item_id = i.id) as entered
        from page i where kind = ${kind}
      )
      select (select id from page order by id desc limit 1) as last, array(
        select jsonb_build_object('tenantId', tenant_id, 'itemId', id, 'ref', ref,
          'message', format('The document has %s ledger entries, and should have %s.', entered, due))
        from documents d where entered <> due and (select phase from batches where id = d.batch_id) = 'visible'
      ) as found`);
    yield page?.found ?? [];
    after = page?.last;
  }
}

function auditHolds(db: Queryable): Promise<Discrepancy[]> {
  return db.query<Discrepancy>(sql`
    select c.tenant_id, c.item_id, i.ref, format('The hold of call %s has outlived its attempt.', c.id) as message
    from calls c left join lateral (select * from items where id = c.item_id limit 1) i on true
    where c.outcome in ('open', 'reserved') and c.hold_tokens > 0 and case when c.outcome = 'open'
      then i.state = 'running' and i.attempt = c.attempt else i.state in ('running', 'retryable') end is not true`);
}

/** Checks every sum of money against its parts. `kind` is the kind of work that is billed. */
export async function* auditBilling({ db, signal }: Reconciler, kind: Kind): AsyncGenerator<Discrepancy[]> {
  for await (const batchIds of batchPages(db)) yield await auditTotals(db, kind, batchIds);
  yield* auditEntries(db, kind);
  yield await auditHolds(db);
  yield await auditSpending(db, signal);
}
