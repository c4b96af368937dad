import { type Settlement, settling } from "@penstock/billing";
import { prepared, type Queryable, sql } from "@penstock/postgres";

/** The product of a call is the document's summary or, with `plan` and `step`, a part's. */
export type SummarySettlement = Settlement<{ text: string; plan?: string; step?: number }>;

/** Records what calls cost and keeps what they produced, so that nothing paid for is lost with its attempt. */
export async function settleCalls(db: Queryable, settlements: SummarySettlement[]): Promise<undefined[]> {
  await db.query(prepared`
    with settled as (${settling(settlements)}), kept as (
      -- An item that has ended may have been erased, and must not get text back.
      select *, product->>'text' as text, product->>'plan' as plan, (product->'step')::int as step from settled
      where product is not null and (select state from items where id = item_id) in ('pending', 'running', 'retryable', 'blocked')
    ), new_parts as (
      insert into parts (item_id, plan, step, text) select item_id, plan, step, text from kept where plan is not null
      on conflict do nothing
    ), used_parts as (
      delete from parts where item_id = any(array(select item_id from kept where plan is null))
    )
    insert into summaries (item_id, tenant_id, reuse_key, origin_id, text)
    select item_id, tenant_id, reuse_key, item_id, text from kept where plan is null
    on conflict do nothing`);
  return settlements.map(() => undefined);
}

/** What earlier attempts at a document have left for the next. */
export interface Progress {
  /** How often a prompt was too long. */
  shrink: number;
  /** How often the provider answered it with 401 or 403 while it was answering other documents. */
  singledOut: number;
  parts: { plan: string; step: number; text: string }[];
}

export function findProgress(db: Queryable, itemIds: string[]): Promise<Progress[]> {
  return db.query<Progress>(sql`
    select refusals.*,
      array(select jsonb_build_object('plan', plan, 'step', step, 'text', text) from parts where item_id = wanted.id) as parts
    from unnest(${itemIds}::uuid[]) with ordinality as wanted(id, n), lateral (
      select count(*) filter (where lesson = 'too_long') as shrink, count(*) filter (where lesson = 'singled_out') as singled_out
      from calls where item_id = wanted.id and round = (select round from items where id = wanted.id)
    ) refusals order by n`);
}
