import { type Batch, type ItemState, type Reason, type RequestResult, refuse } from "@penstock/contracts";
import { type Database, type Queryable, sql } from "@penstock/postgres";
import { nextInBatch } from "../items/items.ts";
import { reopening } from "../items/state-changes.ts";
import type { Engine } from "../kind.ts";
import type { TenantRow } from "../rows.ts";
import { countOutstanding } from "./loading.ts";
import { tryBlockedNow } from "./unblock.ts";

/** Items are reopened a page to a transaction, so that workers never wait long for a row. */
const PAGE = 1000;
const REOPENED: Reason = { code: "reopened", message: "Retried on request." };

interface Retry {
  tenant: TenantRow;
  batchId: string;
  states: ItemState[];
}

interface Reopened {
  /** Null past the batch's end. */
  lastSeq: number | null;
  reopened: number;
}

/** Items that were rejected at intake or erased have no lane: they have nothing to run, and stay as they are. */
async function countReopenable(db: Queryable, { batchId, states }: Retry): Promise<number> {
  const [row] = await db.query<{ count: number }>(sql`
    select count(*) from items where batch_id = ${batchId} and state = any(${states}) and lane is not null`);
  return row?.count ?? 0;
}

/**
 * Reopens the page after `afterSeq`, if the tenant has room for all `left` items. It locks the tenant as a submission
 * does, so that the two cannot both pass its cap.
 */
function reopenPage(
  db: Database,
  { tenant, batchId, states }: Retry,
  afterSeq: number,
  left: number,
): Promise<RequestResult<Reopened>> {
  const { maxOutstanding } = tenant.settings.limits;
  return db.transaction(async (tx) => {
    tx.send(sql`select from tenants where id = ${tenant.id} for no key update`);
    const outstanding = await countOutstanding(tx, tenant.id);
    if (outstanding + left > maxOutstanding) {
      const message = `This tenant may have ${maxOutstanding} unfinished items (limits.maxOutstanding). It has ${outstanding}, so the ${left} that are left to retry do not fit.`;
      return refuse("too_many_outstanding", message);
    }
    const [page] = await tx.query<Reopened>(sql`
      with page as (
        select id, seq, state, lane from items where id = any(${nextInBatch(batchId, states, afterSeq, PAGE)})
        order by id for no key update
      ), reopened as (
        update items set ${reopening(REOPENED)}
        where id = any(array(select id from page where state = any(${states}) and lane is not null order by seq limit ${left}))
        returning 1
      )
      select max(seq) as last_seq, (select count(*) from reopened) as reopened from page`);
    return { ok: true, value: page ?? { lastSeq: null, reopened: 0 } };
  });
}

/** Reopens the batch's items in these states, and tries its blocked ones now. */
export async function retryBatch(
  engine: Engine,
  tenant: TenantRow,
  batch: Batch,
  states: ItemState[],
): Promise<RequestResult<undefined>> {
  const allowed = engine.kinds[batch.kind].checkRetry?.(tenant, batch);
  if (allowed && !allowed.ok) return allowed;
  await tryBlockedNow(engine, tenant.id, batch);

  const retry = { tenant, batchId: batch.id, states: [...new Set(states)] };
  let left = await countReopenable(engine.db, retry);
  for (let afterSeq: number | null = 0; afterSeq !== null && left > 0; ) {
    const page: RequestResult<Reopened> = await reopenPage(engine.db, retry, afterSeq, left);
    if (!page.ok) return page;
    engine.relay.kick();
    left -= page.value.reopened;
    afterSeq = page.value.lastSeq;
  }
  return { ok: true, value: undefined };
}
