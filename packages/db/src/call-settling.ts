import type { Tokens } from "@penstock/contracts";
import sql from "sql-template-tag";
import type { Queryable } from "./database.ts";
import { json, prepared } from "./sql.ts";

export interface Settlement extends Tokens {
  id: string;
  outcome: "measured" | "estimated" | "unbilled" | "unknown";
  /** In picodollars. */
  cost: string;
  requestId: string | null;
  lesson?: "too_long" | "singled_out";
  /** What the call produced: the document's summary or, with `plan` and `step`, a part's. */
  text?: string;
  plan?: string;
  step?: number;
}

/**
 * Records what calls cost and keeps what they produced, so that nothing paid for is lost with its attempt.
 * Not fenced: a late answer still replaces `unknown`.
 */
export async function settleCalls(db: Queryable, settlements: Settlement[]): Promise<undefined[]> {
  const ids = settlements.map((each) => each.id);
  await db.query(prepared`
    with settled as (
      update calls c set outcome = s.outcome, request_id = s."requestId", lesson = s.lesson, cost = s.cost,
        input_tokens = s."inputTokens", cache_read_tokens = s."cacheReadTokens",
        cache_write_tokens = s."cacheWriteTokens", output_tokens = s."outputTokens"
      from jsonb_to_recordset(${json(settlements)}) as s(id uuid, outcome text, cost numeric, "requestId" text,
        lesson text, "inputTokens" bigint, "cacheReadTokens" bigint, "cacheWriteTokens" bigint, "outputTokens" bigint,
        text text, plan text, step int)
      where c.id = s.id and c.id = any(${ids})
        and (c.outcome = 'open' or c.outcome in ('unknown', 'released') and s.outcome <> 'unknown')
      returning c.item_id, c.tenant_id, c.reuse_key, s.text, s.plan, s.step
    ), kept as (
      -- An item that has ended may have been erased, and must not get text back.
      select * from settled where text is not null
        and (select state from items where id = item_id) in ('pending', 'running', 'retryable', 'blocked')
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
  /** How often the provider refused it as it does a bad key, while its profile was not blocked. */
  singledOut: number;
  parts: { plan: string; step: number; text: string }[];
}

export function findProgress(db: Queryable, itemIds: string[]): Promise<Progress[]> {
  return db.query<Progress>(sql`
    select lessons.*,
      array(select jsonb_build_object('plan', plan, 'step', step, 'text', text) from parts where item_id = wanted.id) as parts
    from unnest(${itemIds}::uuid[]) with ordinality as wanted(id, n), lateral (
      select count(*) filter (where lesson = 'too_long') as shrink, count(*) filter (where lesson = 'singled_out') as singled_out
      from calls where item_id = wanted.id and round = (select round from items where id = wanted.id)
    ) lessons order by n`);
}
