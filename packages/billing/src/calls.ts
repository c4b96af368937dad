import {
  type Call,
  formatUsd,
  type Page,
  type PageQuery,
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
  /** How the provider refused the call, if later attempts must know. It is stored in the column `lesson`. */
  refusedAs?: string;
  /** What the call produced. */
  product?: Product;
}

/**
 * A statement that records what calls cost, and returns each with its `product`, for the caller to keep in the same
 * statement. It does not ask whether the attempt still runs: a late answer replaces `unknown`.
 */
export const settling = (settlements: Settlement[]): Sql => sql`
  update calls c set outcome = s.outcome, request_id = s."requestId", lesson = s."refusedAs", cost = s.cost,
    input_tokens = s."inputTokens", cache_read_tokens = s."cacheReadTokens",
    cache_write_tokens = s."cacheWriteTokens", output_tokens = s."outputTokens"
  from jsonb_to_recordset(${json(settlements)}) as s(id uuid, outcome text, cost numeric, "requestId" text,
    "refusedAs" text, "inputTokens" bigint, "cacheReadTokens" bigint, "cacheWriteTokens" bigint, "outputTokens" bigint,
    product jsonb)
  where c.id = s.id and c.id = any(${settlements.map((each) => each.id)})
    and (c.outcome = 'open' or c.outcome in ('unknown', 'released') and s.outcome <> 'unknown')
  returning c.item_id, c.tenant_id, c.reuse_key, s.product`;
