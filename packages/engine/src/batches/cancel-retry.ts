import { type Batch, type ItemState, UNFINISHED_STATES } from "@penstock/contracts";
import { type Queryable, type Sql, sql } from "@penstock/postgres";
import { nextInBatch } from "../items/items.ts";
import { CANCEL } from "../items/state-changes.ts";
import type { Engine, Records } from "../kind.ts";
import { purgingAfter } from "../outbox/purge.ts";
import { countItems } from "../telemetry/item-metrics.ts";
import { findBatchSetups } from "./batches.ts";
import { countOutstanding } from "./loading.ts";

// Cancelling changes one page of items per transaction, so that workers never wait long for a row.

const PAGE = 1000;

/** Changes the items in these states, except those that can never run. Returns how many are now cancelled. */
async function changeInPages(
  db: Queryable,
  batchId: string,
  states: readonly ItemState[],
  change: Sql,
): Promise<number> {
  for (let afterSeq = 0, cancelled = 0; ; ) {
    const [page] = await db.query<{ lastSeq: number | null; cancelled: number }>(sql`
      with page as (
        select id, seq, state, lane from items where id = any(${nextInBatch(batchId, states, afterSeq, PAGE)})
        order by id for no key update
      ), changed as (
        update items set ${change}
        where id = any(array(select id from page where state = any(${states}) and lane is not null))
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
  await countCancelled(records, batchId, await changeInPages(records.db, batchId, UNFINISHED_STATES, CANCEL));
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

/** Asks every kind to make its blocked items pending where their cause has gone: one tenant's, or everyone's. */
export async function unblockItems({ db, kinds, relay }: Engine, tenantId?: string): Promise<void> {
  for (const kind of Object.values(kinds)) await kind.unblock?.(db, tenantId).finally(relay.kick);
}

/** Someone who asks for a blocked batch again has probably mended the cause, so it is tried now. */
export async function tryBlockedNow(
  { db, kinds, relay }: Engine,
  tenantId: string,
  batch: Batch,
): Promise<void> {
  if (batch.counts.blocked > 0) await kinds[batch.kind].unblock?.(db, tenantId, batch).finally(relay.kick);
}
