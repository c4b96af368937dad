import {
  ItemState,
  type Page,
  type PageQuery,
  type ReasonCode,
  UNFINISHED_STATES,
} from "@penstock/contracts";
import { empty, type Queryable, type Sql, sql, toPage } from "@penstock/postgres";
import { MAX } from "uuid";
import { detailsByKind, type Records } from "../kind.ts";
import type { ItemRow } from "../rows.ts";

/** Whether the item `i` has yet to reach a final state. */
export const UNFINISHED: Sql = sql`i.state = any(${UNFINISHED_STATES})`;

/** Whether the batch of the item `i` has been published. */
export const IS_VISIBLE: Sql = sql`(select phase from batches where id = i.batch_id) = 'visible'`;

/** Selects these items, and locks them in the order of their ids, as every statement must that changes several. */
export const lockedItems = (ids: string[] | Sql): Sql =>
  sql`id = any(array(select id from items where id = any(${ids}) order by id for no key update))`;

/** The items `i` that `rest`, a condition and any clauses after it, selects. */
function findItems(records: Records, rest: Sql): Promise<ItemRow[]> {
  return records.db.query(sql`
    select id, batch_id, seq, tenant_id, kind, ref, position, row, input, warnings, state, reason, attempt, failures,
      next_attempt_at, result, created_at, updated_at, ${detailsByKind(records, sql`kind`, "itemDetails")} as details
    from items i where ${rest}`);
}

/** The ids of a batch's next items in these states, in input order: a merge of one index range per state. */
export function nextInBatch(
  batchId: string,
  states: readonly ItemState[],
  afterSeq: number,
  limit: number,
  reason?: ReasonCode,
): Sql {
  return sql`array(
    select page.id from unnest(${states}::text[]) as wanted(state), lateral (
      select id, seq from items where batch_id = ${batchId} and state = wanted.state and seq > ${afterSeq}
        ${reason ? sql`and reason is not null and reason->>'code' = ${reason}` : empty}
      order by seq limit ${limit}
    ) page order by page.seq limit ${limit})`;
}

export async function listItems(
  records: Records,
  batchId: string,
  { cursor, limit, reason, state }: PageQuery & { state?: ItemState; reason?: ReasonCode },
): Promise<Page<ItemRow>> {
  const ids = nextInBatch(
    batchId,
    state ? [state] : ItemState.options,
    Number(cursor ?? 0),
    limit + 1,
    reason,
  );
  return toPage(await findItems(records, sql`id = any(${ids}) order by seq`), limit, (row) =>
    String(row.seq),
  );
}

export async function findItem(records: Records, tenantId: string, id: string): Promise<ItemRow | undefined> {
  return (await findItems(records, sql`id = ${id} and tenant_id = ${tenantId} and ${IS_VISIBLE}`))[0];
}

/** Newest batch first, then in input order. The cursor is `batchId.seq`. */
export async function listItemsByRef(
  records: Records,
  tenantId: string,
  { ref, latest, cursor, limit }: PageQuery & { ref: string; latest: boolean },
): Promise<Page<ItemRow>> {
  const [batchId = MAX, seq = 0] = cursor?.split(".") ?? [];
  const ofRef = sql`tenant_id = ${tenantId} and ref = ${ref} and ${IS_VISIBLE}`;
  const newest = sql`and batch_id = (select batch_id from items i where ${ofRef} order by 1 desc limit 1)`;
  const page = sql`
    ${ofRef} and batch_id <= ${batchId} and (batch_id < ${batchId} or seq > ${seq}) ${latest ? newest : empty}
    order by batch_id desc, seq limit ${limit + 1}`;
  return toPage(await findItems(records, page), limit, (row) => `${row.batchId}.${row.seq}`);
}

/** A ref is ready if all of its items in the batch have succeeded, and none was erased. */
export function findReadiness(
  db: Queryable,
  tenantId: string,
  batchId: string,
  refs: string[],
): Promise<{ ref: string; ready: boolean; items: number }[]> {
  return db.query(sql`
    select * from unnest(${[...new Set(refs)]}::text[]) as wanted(ref), lateral (
      select bool_and(state = 'succeeded' and lane is not null) as ready, count(*) as items from items
      where tenant_id = ${tenantId} and ref = wanted.ref and batch_id = ${batchId}
    ) every`);
}

/** Deletes the items `i` that `rest` selects, with their history and content. Returns their refs, in order. */
export function deleteItems({ db, kinds }: Records, rest: Sql): Promise<string[]> {
  return db.transaction(async (tx) => {
    const rows = await tx.query<{ id: string; ref: string }>(
      sql`
      with locked as (
        select id, ref from items where id = any(array(select id from items i where ${rest})) order by id for update
      )
      select * from locked order by ref`,
    );
    const ids = rows.map((row) => row.id);
    tx.send(sql`delete from items where id = any(${ids})`);
    tx.send(sql`delete from transitions where item_id = any(${ids})`);
    for (const kind of Object.values(kinds)) await kind.deleteContent?.(tx, ids);
    return rows.map((row) => row.ref);
  });
}
