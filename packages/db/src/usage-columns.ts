import { formatUsd, type Tokens, type Usage } from "@penstock/contracts";
import sql, { type Sql } from "sql-template-tag";

/** `cost` is in picodollars. */
export interface UsageColumns extends Tokens {
  cost: string;
}

/** Adds up the usage columns, which calls, the ledger and its totals all have. */
export const USAGE_SUMS: Sql = sql`
  coalesce(sum(input_tokens), 0)::bigint as input_tokens,
  coalesce(sum(cache_read_tokens), 0)::bigint as cache_read_tokens,
  coalesce(sum(cache_write_tokens), 0)::bigint as cache_write_tokens,
  coalesce(sum(output_tokens), 0)::bigint as output_tokens,
  coalesce(sum(cost), 0) as cost`;

export function toUsage(row: UsageColumns): Usage {
  return {
    inputTokens: row.inputTokens,
    cacheReadTokens: row.cacheReadTokens,
    cacheWriteTokens: row.cacheWriteTokens,
    outputTokens: row.outputTokens,
    costUsd: formatUsd(BigInt(row.cost)),
  };
}
