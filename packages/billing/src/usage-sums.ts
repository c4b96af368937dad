import { type Sql, sql } from "@penstock/postgres";

/** Adds up the usage columns, which calls, the ledger and its totals all have. */
export const USAGE_SUMS: Sql = sql`
  coalesce(sum(input_tokens), 0)::bigint as input_tokens,
  coalesce(sum(cache_read_tokens), 0)::bigint as cache_read_tokens,
  coalesce(sum(cache_write_tokens), 0)::bigint as cache_write_tokens,
  coalesce(sum(output_tokens), 0)::bigint as output_tokens,
  coalesce(sum(cost), 0) as cost`;
