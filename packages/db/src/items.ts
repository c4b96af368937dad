import {
  ItemState,
  type Kind,
  type Page,
  type PageQuery,
  type Reason,
  type ReasonCode,
  type Stage,
  type Transition,
  type Warning,
} from "@penstock/contracts";
import sql, { empty, type Sql } from "sql-template-tag";
import { MAX } from "uuid";
import type { Queryable } from "./database.ts";
import type { ItemInput, ThumbnailResult } from "./item-columns.ts";
import { toPage } from "./pages.ts";
import { below, NAME, UNRESTORED } from "./reconciling/object-use.ts";
import { USAGE_SUMS, type UsageColumns } from "./usage-columns.ts";

export interface ItemRow extends UsageColumns {
  id: string;
  batchId: string;
  seq: number;
  tenantId: string;
  kind: Kind;
  ref: string;
  position: number;
  row: number;
  input: ItemInput;
  warnings: Warning[] | null;
  state: ItemState;
  reason: Reason | null;
  attempt: number;
  failures: number;
  nextAttemptAt: string | null;
  image: string | null;
  result: Partial<ThumbnailResult> | null;
  summary: string | null;
  /** The names of its image's outputs that are missing or damaged, and how their repair stands. */
  unrestored: { names: string[]; repair: Pick<ItemRow, "state" | "reason"> | null } | null;
  createdAt: string;
  updatedAt: string;
}

/** Whole items, from `source`, which names the items table `i`. */
function selectItems(source: Sql): Sql {
  return sql`
    select i.id, i.batch_id, i.seq, i.tenant_id, i.kind, i.ref, i.position, i.row, i.input, i.warnings,
      i.state, i.reason, i.attempt, i.failures, i.next_attempt_at, i.image, i.result,
      i.created_at, i.updated_at, used.*,
      case when i.kind = 'summary' and i.state = 'succeeded' then (
        select text from summaries where item_id = i.id
      ) end as summary,
      case when i.image is not null then (
        select jsonb_build_object('names', jsonb_agg(${NAME}), 'repair', (
          select jsonb_build_object('state', state, 'reason', reason) from items
          where tenant_id = i.tenant_id and image = i.image and state <> 'succeeded' limit 1))
        from objects o where ${UNRESTORED} and ${below(sql`i.tenant_id || '/' || i.image`)} having count(*) > 0
      ) end as unrestored
    from ${source}, lateral (select ${USAGE_SUMS} from ledger where i.kind = 'summary' and item_id = i.id) used`;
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
  db: Queryable,
  batchId: string,
  {
    cursor,
    limit,
    reason,
    states = ItemState.options,
  }: PageQuery & { states?: readonly ItemState[]; reason?: ReasonCode },
): Promise<Page<ItemRow>> {
  const rows = await db.query<ItemRow>(sql`
    ${selectItems(sql`items i`)}
    where i.id = any(${nextInBatch(batchId, states, Number(cursor ?? 0), limit + 1, reason)})
    order by i.seq`);
  return toPage(rows, limit, (row) => String(row.seq));
}

const VISIBLE_ITEMS = sql`items i join batches b on b.id = i.batch_id and b.phase = 'visible'`;

export async function findItem(db: Queryable, tenantId: string, id: string): Promise<ItemRow | undefined> {
  const [item] = await db.query<ItemRow>(
    sql`${selectItems(VISIBLE_ITEMS)} where i.id = ${id} and i.tenant_id = ${tenantId}`,
  );
  return item;
}

/** Newest batch first, then in input order. The cursor is `batchId.seq`. */
export async function listItemsByRef(
  db: Queryable,
  tenantId: string,
  { ref, latest, cursor, limit }: PageQuery & { ref: string; latest: boolean },
): Promise<Page<ItemRow>> {
  const [batchId = MAX, seq = 0] = cursor?.split(".") ?? [];
  const ofRef = sql`i.tenant_id = ${tenantId} and i.ref = ${ref}`;
  const newest = sql`and i.batch_id = (
    select i.batch_id from ${VISIBLE_ITEMS} where ${ofRef} order by 1 desc limit 1)`;
  const rows = await db.query<ItemRow>(sql`
    ${selectItems(VISIBLE_ITEMS)}
    where ${ofRef} and i.batch_id <= ${batchId} and (i.batch_id < ${batchId} or i.seq > ${seq})
      ${latest ? newest : empty}
    order by i.batch_id desc, i.seq limit ${limit + 1}`);
  return toPage(rows, limit, (row) => `${row.batchId}.${row.seq}`);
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

export interface TransitionRow extends Transition {
  itemId: string;
  workerId: string | null;
  stages: Stage[] | null;
}

export function listTransitions(db: Queryable, itemIds: string[]): Promise<TransitionRow[]> {
  return db.query<TransitionRow>(sql`select * from transitions where item_id = any(${itemIds}) order by at`);
}

interface CurrentSource {
  ref: string;
  position: number;
  input: ItemInput;
}

/** For the tenant's next refs, one source per position, from the newest thumbnail batch that holds the ref. */
export async function listCurrentSources(
  db: Queryable,
  tenantId: string,
  { cursor, limit }: PageQuery,
): Promise<Page<CurrentSource>> {
  const usable = sql`i.tenant_id = ${tenantId} and i.kind = 'thumbnail' and i.lane is not null`;
  const rows = await db.query<{ ref: string; sources: CurrentSource[] | null }>(sql`
    select refs.ref, (
      select jsonb_agg(source) from (
        select distinct on (position) i.ref, position, input from items i
        where ${usable} and i.ref = refs.ref and i.batch_id = (
          select i.batch_id from ${VISIBLE_ITEMS} where ${usable} and i.ref = refs.ref order by 1 desc limit 1)
        order by position, seq desc
      ) source) as sources
    from (
      select distinct ref from items where tenant_id = ${tenantId} and ref > ${cursor ?? ""}
      order by ref limit ${limit + 1}
    ) refs order by refs.ref`);
  const page = toPage(rows, limit, (row) => row.ref);
  return { data: page.data.flatMap((row) => row.sources ?? []), next: page.next };
}
