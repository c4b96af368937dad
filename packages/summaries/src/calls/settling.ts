import { type Settlement, settling } from "@penstock/billing";
import { type Database, prepared, type Queryable, sql } from "@penstock/postgres";
import { epochMs, isFlagged } from "../profiles/stored-health.ts";

/** The product of a call is the document's summary or, with `plan` and `step`, a part's. */
export type SummarySettlement = Settlement<{ text: string; plan?: string; step?: number }>;

/** When the call was sent, if an answer to it would be news for its profile's health. */
type SentAt = number | undefined;

interface Settled {
  count: number;
  /** By the call's id. */
  sentAt: Record<string, number> | null;
}

async function settle(db: Queryable, settlements: SummarySettlement[], late: boolean): Promise<Settled> {
  const [settled] = await db.query<Settled>(prepared`
    with settled as (${settling(settlements, { late })}), kept as (
      -- An item that has ended may have been erased, and must not get text back.
      select *, product->>'text' as text, product->>'plan' as plan, (product->'step')::int as step from settled
      where product is not null and (select state from items where id = item_id) in ('pending', 'running', 'retryable', 'blocked')
    ), new_parts as (
      insert into parts (item_id, plan, step, text) select item_id, plan, step, text from kept where plan is not null
      on conflict do nothing
    ), used_parts as (
      delete from parts where item_id = any(array(select item_id from kept where plan is null))
    ), new_summaries as (
      insert into summaries (item_id, tenant_id, reuse_key, origin_id, text)
      select item_id, tenant_id, reuse_key, item_id, text from kept where plan is null
      on conflict do nothing
    )
    select count(*), jsonb_object_agg(id, ${epochMs(sql`created_at`)})
      filter (where ${isFlagged(sql`watched`, sql`s.profile`, sql`s.tenant_id`)}) as sent_at
    from settled s`);
  return settled as Settled;
}

/**
 * An item cannot end while one of its open calls is being settled, but that of a late answer can, and be erased.
 * So those items are locked first.
 */
function settleLate(db: Database, settlements: SummarySettlement[]): Promise<Settled> {
  return db.transaction((tx) => {
    tx.send(sql`
      select from items where id = any(array(select item_id from calls where id = any(${settlements.map(({ id }) => id)})))
      order by id for no key update`);
    return settle(tx, settlements, true);
  });
}

/** Records what calls cost and keeps what they produced, so that nothing paid for is lost with its attempt. */
export async function settleCalls(db: Database, settlements: SummarySettlement[]): Promise<SentAt[]> {
  const { count, sentAt } = await settle(db, settlements, false);
  if (count < settlements.length) await settleLate(db, settlements);
  return settlements.map(({ id }) => sentAt?.[id]);
}
