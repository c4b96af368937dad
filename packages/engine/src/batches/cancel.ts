import { type Batch, UNFINISHED_STATES } from "@penstock/contracts";
import { type Queryable, sql } from "@penstock/postgres";
import { nextInBatch } from "../items/items.ts";
import { CANCEL } from "../items/state-changes.ts";
import type { Engine, Records } from "../kind.ts";
import { purgingAfter } from "../outbox/purge.ts";
import { countItems } from "../telemetry/item-metrics.ts";
import { findBatchSetups } from "./batches.ts";
import { countOutstanding } from "./loading.ts";

// Cancelling changes one page of items per transaction, so that workers never wait long for a row.

const PAGE = 1000;

/** Cancels the unfinished items, except those that can never run. Returns how many are now cancelled. */
async function cancelInPages(db: Queryable, batchId: string): Promise<number> {
  for (let afterSeq = 0, cancelled = 0; ; ) {
    const [page] = await db.query<{ lastSeq: number | null; cancelled: number }>(sql`
      with page as (
        select id, seq, state, lane from items where id = any(${nextInBatch(batchId, UNFINISHED_STATES, afterSeq, PAGE)})
        order by id for no key update
      ), changed as (
        update items set ${CANCEL}
        where id = any(array(select id from page where state = any(${UNFINISHED_STATES}) and lane is not null))
        returning state
      )
      select max(seq) as last_seq, (select count(*) from changed where state = 'cancelled') as cancelled from page`);
    if (!page?.lastSeq) return cancelled;
    cancelled += page.cancelled;
    afterSeq = page.lastSeq;
  }
}

export async function countCancelled({ db, kinds }: Records, batchId: string, count: number): Promise<void> {
  for (const batch of await findBatchSetups(db, [batchId]))
    countItems(kinds[batch.kind], batch, "cancelled", count);
}

export async function cancelItems(records: Records, batchId: string): Promise<void> {
  await countCancelled(records, batchId, await cancelInPages(records.db, batchId));
}

export async function cancelBatch(
  engine: Engine,
  tenantId: string,
  { id, kind, counts }: Batch,
): Promise<void> {
  const cancel = (): Promise<void> => cancelItems(engine, id);
  // Workers pass over the jobs of cancelled items one by one. If they are many, it is quicker to build the queue anew.
  const deadJobs = counts.pending + counts.retryable;
  const others = (await countOutstanding(engine.db, tenantId)) - deadJobs;
  await (deadJobs > others / 10 ? purgingAfter(engine, { tenantId, kind }, cancel) : cancel());
  engine.relay.kick();
}
