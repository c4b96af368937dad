import type { ItemState, Reason } from "@penstock/contracts";
import { positive } from "@penstock/service";
import * as z from "zod";
import type { AttemptCounts, Finish } from "./attempts.ts";

/**
 * Why an item must be tried again. Only `failure` and `loss` (its worker died) count against it;
 * `rate_limit` does too once it has gone on for a day; `wait` is for delays that Penstock itself causes;
 * `doubt` is a failure that may turn out not to be the item's.
 */
type Cause = "failure" | "loss" | "rate_limit" | "wait" | "doubt";

export type Outcome =
  | ({ is: "succeeded" } & Pick<Finish, "contentName" | "result">)
  | { is: "rejected"; reason: Reason }
  | { is: "blocked"; reason: Reason; needs: object }
  | { is: "retry"; cause: Cause; reason: Reason; retryAfterMs?: number };

/** Where an attempt has left its item. */
export interface Ended {
  state: ItemState;
  reason: Reason | undefined;
}

export const INTERRUPTED: Outcome = {
  is: "retry",
  cause: "wait",
  retryAfterMs: 0,
  reason: { code: "worker_stopped", message: "The worker was stopped before it had finished." },
};

export const RetryEnv = z.object({
  PENSTOCK_MAX_FAILURES: positive(5),
  PENSTOCK_BACKOFF_MS: positive(2000),
});
export type RetryEnv = z.infer<typeof RetryEnv>;

const DAY_MS = 86_400_000;

function backoffMs(cause: Cause, item: AttemptCounts, failures: number, firstMs: number): number {
  const doubling = (first: number, times: number, most: number): number =>
    Math.min(first * 2 ** (times - 1), most);
  switch (cause) {
    case "failure":
      return doubling(firstMs, failures, 600_000);
    case "doubt":
      return doubling(firstMs, Math.max(failures, 1), 600_000);
    case "rate_limit":
      return doubling(firstMs / 2, item.attempt, 60_000);
    case "wait":
      return doubling(250, item.attempt, 8000);
    case "loss":
      // It has waited a lease already.
      return 0;
  }
}

/** The state machine: where an attempt's outcome leaves its item. */
export function decide(
  item: AttemptCounts,
  outcome: Outcome,
  policy: RetryEnv,
  jitter: number = Math.random(),
): Finish {
  const { id, attempt } = item;
  if (outcome.is !== "retry") {
    const { is: state, ...rest } = outcome;
    return { id, attempt, failures: item.failures, losses: item.losses, state, ...rest };
  }

  const { cause, reason, retryAfterMs } = outcome;
  const counts =
    cause === "rate_limit" ? (item.rateLimitedMs ?? 0) > DAY_MS : cause === "failure" || cause === "loss";
  const failures = item.failures + Number(counts);
  const counted = { id, attempt, failures, losses: item.losses + Number(cause === "loss"), reason };
  if (counts && failures >= policy.PENSTOCK_MAX_FAILURES) return { ...counted, state: "failed" };

  const delayMs =
    retryAfterMs ?? backoffMs(cause, item, failures, policy.PENSTOCK_BACKOFF_MS) * (0.5 + jitter / 2);
  return {
    ...counted,
    state: "retryable",
    delayMs: Math.min(delayMs, DAY_MS),
    rateLimited: cause === "rate_limit",
  };
}

/**
 * Whether an item may be the one that kills its workers. One death says little, since a lost machine takes every
 * item in the process. An item becomes a suspect before its last failure, so that only the guilty one gets that far.
 */
export function isSuspect(losses: number, policy: RetryEnv): boolean {
  return losses >= Math.max(1, Math.min(2, policy.PENSTOCK_MAX_FAILURES - 1));
}
