import { type ItemState, type Reason, UNFINISHED_STATES } from "@penstock/contracts";
import sql, { type Sql } from "sql-template-tag";
import type { Queryable } from "./database.ts";
import { nextInBatch } from "./items.ts";
import { json } from "./sql.ts";

// Changes that a person asks for. A page per transaction, so that workers never wait long for a row.

const PAGE = 1000;

export const CANCELLED: Reason = { code: "cancelled", message: "Cancelled on request." };
const REOPENED: Reason = { code: "reopened", message: "Retried on request." };

/** A running item is only flagged; its worker, or rescue, finishes it. */
export const CANCEL: Sql = sql`
  cancelling = true, next_attempt_at = null, needs = null, updated_at = now(),
  state = case when state = 'running' then state else 'cancelled' end,
  reason = case when state = 'running' then reason else ${json(CANCELLED)} end`;

export const reopening = (reason: Reason): Sql => sql`
  state = 'pending', reason = ${json(reason)}, round = round + 1, dispatch = dispatch + 1, failures = 0, losses = 0,
  cancelling = false, rate_limited_since = null, updated_at = now()`;

/** Returns how many items it has cancelled. */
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

export function cancelBatch(db: Queryable, batchId: string): Promise<number> {
  return changeInPages(db, batchId, UNFINISHED_STATES, CANCEL);
}

/** Items that were rejected at intake or erased have nothing to run, and stay as they are. */
export async function reopenItems(
  db: Queryable,
  batchId: string,
  states: readonly ItemState[],
): Promise<void> {
  await changeInPages(db, batchId, states, reopening(REOPENED));
}
