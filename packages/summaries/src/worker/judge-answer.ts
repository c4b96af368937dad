import type { Reason } from "@penstock/contracts";
import { INTERRUPTED, type Outcome } from "@penstock/engine";
import type { Answer } from "@penstock/summarizers";
import type { Failure } from "../profiles/health.ts";
import type { HealthWatch } from "./watch-health.ts";
import type { Work } from "./work.ts";

/** A 4xx is unlikely to pass, so the document is rejected at the failure after this many. */
const REFUSALS_BORNE = 2;

/** The profile is down for this document. `failedIt` if a call of this attempt has shown that. */
export interface HeldBack {
  is: "held_back";
  reason: Reason;
  failedIt?: boolean;
}

export type StepResult =
  | { is: "summary"; text: string }
  | { is: "too_long" }
  | { is: "truncated"; reason: Reason }
  | HeldBack
  | Outcome;

/** Undefined unless the answer may be a sign of trouble at the provider. */
export function failureOf({ verdict, billing }: Answer): Failure | undefined {
  const costly = billing !== "unbilled";
  switch (verdict.is) {
    case "blocked":
      return { reason: verdict.reason, fault: "profile", costly };
    case "unavailable":
      return { reason: verdict.reason, fault: verdict.turnedAway ? "provider" : "unclear", costly };
    case "unexplained":
      return { reason: verdict.reason, fault: "unclear", costly };
    default:
      return undefined;
  }
}

async function judgeFailure(
  health: HealthWatch,
  work: Work,
  answer: Answer,
  failure: Failure,
): Promise<StepResult> {
  const { verdict } = answer;
  const { reason } = failure;
  const blame = await health.failed(work.model.profileName, work.caller, failure);
  if (blame === "down") return { is: "held_back", reason, failedIt: true };
  const retryAfterMs = verdict.is === "unavailable" ? verdict.retryAfterMs : undefined;
  if (blame === "unsure") return { is: "retry", cause: "doubt", reason, retryAfterMs };
  // A firewall's 401 or 403 can come and go. A request that is invalid twice while others pass stays so.
  const isInvalid = blame === "singled_out" && reason.code === "provider_rejected";
  if (verdict.is === "unavailable" || (!isInvalid && work.attempt.item.failures < REFUSALS_BORNE))
    return { is: "retry", cause: "failure", reason, retryAfterMs };
  const message = `${reason.message} It keeps refusing this document, and does not seem to be down.`;
  return { is: "rejected", reason: { code: "provider_rejected", message } };
}

/** Adds a settled call to its profile's health, and says what comes of it. `sentAt` is as `settleCalls` gave it. */
export async function judgeAnswer(
  health: HealthWatch,
  work: Work,
  answer: Answer,
  sentAt: number | undefined,
): Promise<StepResult> {
  const { verdict, billing, overCap } = answer;
  const { profileName } = work.model;
  if (overCap) {
    await health.overCap(profileName, work.caller, overCap);
    // A summary has been paid for, so it is kept.
    return verdict.is === "summary" ? verdict : { is: "held_back", reason: overCap, failedIt: true };
  }
  const failure = failureOf(answer);
  if (failure) return judgeFailure(health, work, answer, failure);
  if (sentAt !== undefined && (billing === "measured" || billing === "estimated"))
    await health.answered(profileName, work.caller, sentAt);

  if (verdict.is === "rate_limited") return { ...verdict, is: "retry", cause: "rate_limit" };
  if (verdict.is !== "retry") return verdict as StepResult;
  return verdict.reason.code === "worker_stopped" ? INTERRUPTED : { ...verdict, cause: "failure" };
}
