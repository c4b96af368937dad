import { ItemState } from "@penstock/contracts";
import { join, pagesAfter, type Queryable, raw, sql } from "@penstock/postgres";
import { NIL } from "uuid";

// Triggers keep each sum in the transaction that changes its parts, so within one snapshot the two are
// equal under any load. Each audit yields what it finds, a page at a time.

const PAGE = 20_000;
const BATCH_PAGE = 500;

export interface Discrepancy {
  tenantId: string;
  itemId?: string | null;
  ref?: string | null;
  message: string;
}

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

/** Yields the ids of all visible batches, about a page of items at a time. */
export function batchPages(db: Queryable): AsyncIterable<string[]> {
  return pagesAfter((last) => nextBatches(db, last ?? NIL));
}

export async function* auditCounts(db: Queryable): AsyncGenerator<Discrepancy[]> {
  for await (const ids of batchPages(db)) {
    // A deleted tenant's batches stay, without their items.
    yield await db.query<Discrepancy>(sql`
      select tenant_id, format('The counts of batch %s are not those of its items.', id) as message
      from batches b where id = any(${ids}) and tenant_id not in (select id from tenants where deleted_at is not null)
        and (b.requested, ${join(COUNTED)}) <> (select count(*), ${join(RECOUNTED)} from items where batch_id = b.id)`);
  }
}
