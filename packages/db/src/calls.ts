import { type Call, formatUsd, type Page, type PageQuery } from "@penstock/contracts";
import sql from "sql-template-tag";
import { NIL, v7 as uuid } from "uuid";
import type { Queryable } from "./database.ts";
import { toPage } from "./pages.ts";
import { toUsage, type UsageColumns } from "./usage-columns.ts";

/** Ids rise with time, which orders an entry's calls. */
export const newCallId: () => string = uuid;

type CallRow = Omit<Call, "at" | "tenant" | "hold" | "usage"> &
  UsageColumns & { createdAt: string; tenantId: string; holdTokens: number; holdCost: string };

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
