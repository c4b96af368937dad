import type { Readable } from "node:stream";
import type { Entry, LedgerFilter } from "@penstock/contracts";
import { type Cell, toCsv } from "@penstock/intake/csv";
import { eachPage, type Queryable } from "@penstock/postgres";
import { listEntries } from "./ledger.ts";

const COLUMNS: Record<string, (entry: Entry) => Cell> = {
  at: (entry) => entry.at,
  entry: (entry) => entry.id,
  batch: (entry) => entry.batchId,
  item: (entry) => entry.itemId,
  ref: (entry) => entry.ref,
  state: (entry) => entry.state,
  profile: (entry) => entry.profile,
  model: (entry) => entry.model,
  basis: (entry) => entry.basis,
  calls: (entry) => entry.calls.length,
  input_tokens: (entry) => entry.usage.inputTokens,
  cache_read_tokens: (entry) => entry.usage.cacheReadTokens,
  cache_write_tokens: (entry) => entry.usage.cacheWriteTokens,
  output_tokens: (entry) => entry.usage.outputTokens,
  cost_usd: (entry) => entry.usage.costUsd,
  input_usd_per_million: (entry) => entry.prices.input ?? null,
  cache_read_usd_per_million: (entry) => entry.prices.cacheRead ?? null,
  cache_write_usd_per_million: (entry) => entry.prices.cacheWrite ?? null,
  output_usd_per_million: (entry) => entry.prices.output ?? null,
  request_ids: (entry) => entry.calls.flatMap((call) => call.requestId ?? []).join(" "),
};

/** A row per entry, with all it takes to work its cost out again. */
export function ledgerAsCsv(db: Queryable, tenantId: string, filter: LedgerFilter): Readable {
  async function* rows(): AsyncGenerator<Cell[]> {
    for await (const entries of eachPage((cursor) =>
      listEntries(db, tenantId, { ...filter, cursor, limit: 1000 }),
    )) {
      for (const entry of entries) yield Object.values(COLUMNS).map((cell) => cell(entry));
    }
  }
  return toCsv(Object.keys(COLUMNS), rows());
}
