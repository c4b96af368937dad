import { formatUsd, NO_TOKENS, type Tokens } from "@penstock/contracts";
import { counter, type Log, traceIdOf } from "@penstock/service";
import type { DocumentAttempt } from "./attempt.ts";

const countTokens = counter("penstock.tokens", "Tokens of settled calls, by profile and bucket");
const countCost = counter("penstock.cost.usd", "The cost of settled calls, by profile");

const BUCKETS = {
  inputTokens: "input",
  cacheReadTokens: "cache_read",
  cacheWriteTokens: "cache_write",
  outputTokens: "output",
} satisfies Record<keyof Tokens, string>;

/** Adds a call to the metrics, and to its attempt's closing event, which names the profile of the last call. */
export type CountUsage = (profile: string, tokens: Tokens, cost: bigint) => void;

/** Logs `summary.requested` now, and `summary.completed` or `summary.failed` once the attempt's end is on record. */
export function announceAttempt(log: Log, { item, batch, ended }: DocumentAttempt): CountUsage {
  const { tenantId: tenant, batchId, id, ref, attempt } = item;
  const about = {
    tenant,
    batch: batchId,
    document: id,
    ref,
    attempt,
    profile: batch.profile,
    traceId: traceIdOf(id),
  };
  const used = { ...NO_TOKENS };
  let total = 0n;
  const emit = (event: string, status: string, reason?: string): void =>
    log.info({ event, ...about, status, reason, usage: { costUsd: formatUsd(total), ...used } }, event);

  emit("summary.requested", "running");
  void ended.then((end) =>
    emit(
      end?.state === "succeeded" ? "summary.completed" : "summary.failed",
      end?.state ?? "fenced",
      end?.reason?.code,
    ),
  );
  return (profile, tokens, cost) => {
    about.profile = profile;
    for (const bucket of Object.keys(BUCKETS) as (keyof Tokens)[]) {
      used[bucket] += tokens[bucket];
      if (tokens[bucket] > 0) countTokens(tokens[bucket], { profile, bucket: BUCKETS[bucket] });
    }
    countCost(Number(formatUsd(cost)), { profile });
    total += cost;
  };
}
