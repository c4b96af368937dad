import {
  type Call,
  formatUsd,
  type Page,
  type PageQuery,
  type Prices,
  type StoredUsage,
  toUsage,
} from "@penstock/contracts";
import { json, type Queryable, type Sql, sql, toPage } from "@penstock/postgres";
import { NIL, v7 as uuid } from "uuid";

/** Ids rise with time, which orders an entry's calls. */
export const newCallId: () => string = uuid;

type CallRow = Omit<Call, "at" | "tenant" | "hold" | "usage"> &
  StoredUsage & { createdAt: string; tenantId: string; holdTokens: number; holdCost: string };

function toCall(row: CallRow): Call {
  const { id, batchId, itemId, attempt, profile, model, requestId, outcome, releaseReason } = row;
  const hold = { tokens: row.holdTokens, costUsd: formatUsd(BigInt(row.holdCost)) };
  return {
    id,
    at: row.createdAt,
    tenant: row.tenantId,
    batchId,
    itemId,
    attempt,
    profile,
    model,
    requestId,
    outcome,
    hold,
    usage: toUsage(row),
    releaseReason,
  };
}

/** Oldest first; every tenant's unless one is named. */
export async function listCalls(
  db: Queryable,
  {
    outcome,
    tenantId,
    cursor,
    limit,
  }: PageQuery & { outcome: Call["outcome"]; tenantId: string | undefined },
): Promise<Page<Call>> {
  const rows = await db.query<CallRow>(sql`
    select * from calls
    where outcome = ${outcome} and id > ${cursor ?? NIL} and tenant_id = coalesce(${tenantId}, tenant_id)
    order by id limit ${limit + 1}`);
  return toPage(rows.map(toCall), limit, (call) => call.id);
}

/** Gives an `unknown` call's hold back to the budget. Returns the call as it now is, whatever its outcome. */
export async function releaseCall(db: Queryable, id: string, reason: string): Promise<Call | undefined> {
  await db.query(
    sql`update calls set outcome = 'released', release_reason = ${reason} where id = ${id} and outcome = 'unknown'`,
  );
  const [row] = await db.query<CallRow>(sql`select * from calls where id = ${id} and outcome <> 'reserved'`);
  return row && toCall(row);
}

export interface Settlement<Product = unknown> extends StoredUsage {
  id: string;
  outcome: "measured" | "estimated" | "unbilled" | "unknown";
  requestId: string | null;
  /** Those that were charged, if they can differ from those of the hold. */
  prices?: Prices;
  /** What was wrong with the prompt, if later attempts must know. It is stored in the column `lesson`. */
  refusedAs?: string;
  /** The provider failed the call, and did not say that the document was at fault. */
  failed?: boolean;
  /** What the call produced. */
  product?: Product;
}

/**
 * A statement that records what calls cost, and returns each with its `product`, for the caller to keep in the same
 * statement. It settles the calls that are `open` or, if `late`, those whose attempts ended before the answer came.
 */
export const settling = (settlements: Settlement[], { late }: { late: boolean }): Sql => sql`
  update calls c set outcome = s.outcome, request_id = s."requestId", lesson = s."refusedAs", cost = s.cost,
    prices = coalesce(s.prices, c.prices), failed_at = case when s.failed then now() end,
    input_tokens = s."inputTokens", cache_read_tokens = s."cacheReadTokens",
    cache_write_tokens = s."cacheWriteTokens", output_tokens = s."outputTokens"
  from jsonb_to_recordset(${json(settlements)}) as s(id uuid, outcome text, cost numeric, "requestId" text,
    prices jsonb, "refusedAs" text, failed boolean, "inputTokens" bigint, "cacheReadTokens" bigint,
    "cacheWriteTokens" bigint, "outputTokens" bigint, product jsonb)
  where c.id = s.id and c.id = any(array(
      select id from calls where id = any(${settlements.map((each) => each.id)}) order by id for no key update))
    and ${late ? sql`c.outcome in ('unknown', 'released') and s.outcome <> 'unknown'` : sql`c.outcome = 'open'`}
  returning c.id, c.item_id, c.tenant_id, c.profile, c.reuse_key, c.created_at, s.product`;
