import { type CallRequest, newCallId, plus, type Share } from "@penstock/billing";
import { NO_TOKENS } from "@penstock/contracts";
import { type Backend, INTERRUPTED, type Outcome } from "@penstock/engine";
import { grouped, throughOutage } from "@penstock/postgres";
import type { Permit } from "@penstock/queue";
import type { Verdict } from "@penstock/summarizers";
import { estimateInput, type Prompt } from "@penstock/summarizers/plan";
import { type Opening, openCalls } from "../calls/opening.ts";
import { type Progress, type SummarySettlement, settleCalls } from "../calls/settling.ts";
import { blockProfile, clearProfileBlock } from "../profiles/blocks.ts";
import { unblockDocuments } from "../unblocking.ts";
import type { DocumentAttempt } from "./attempt.ts";
import { callModel } from "./call.ts";
import type { CountUsage } from "./events.ts";
import type { Model } from "./models.ts";
import { permitUse } from "./provider-gate.ts";
import { CROWDED, FORBIDDEN, overBudget, profileBlocked, TWIN } from "./refusals.ts";

/** What the steps of one attempt share. */
export interface Work {
  attempt: DocumentAttempt;
  model: Model;
  reuseKey: string;
  countUsage: CountUsage;
  progress: Progress;
}

interface StepOrder {
  prompt: Prompt;
  hold: Share;
  /** For the steps after this one. */
  reserve: Share;
  /** Where to keep the summary, unless it is the document's. */
  part: { plan: string; step: number } | undefined;
  permit: Permit | undefined;
}

type StepResult = { is: "summary"; text: string } | { is: "too_long" } | Outcome;

type RunStep = (work: Work, order: StepOrder) => Promise<StepResult>;

function whyNotOpened(
  opening: Exclude<Opening, { is: "opened" }>,
  { attempt, model }: Work,
  order: StepOrder,
): Outcome {
  switch (opening.is) {
    case "summarized":
      return {
        is: "succeeded",
        result: opening.originId === attempt.item.id ? {} : { reusedFrom: opening.originId },
      };
    case "twin":
      return TWIN;
    case "crowded":
      return CROWDED;
    case "profile_blocked":
      return profileBlocked(opening.reason);
    case "fenced":
      return INTERRUPTED;
    case "too_much": {
      const tokens = Math.min(estimateInput(order.prompt), Math.floor(order.hold.tokens / 2));
      const likely = { tokens, cost: model.costOf({ ...NO_TOKENS, inputTokens: tokens }) };
      return overBudget(opening.account, plus(order.hold, order.reserve), likely);
    }
  }
}

function toResult(verdict: Verdict): StepResult {
  switch (verdict.is) {
    case "rate_limited":
      return { ...verdict, is: "retry", cause: "rate_limit" };
    case "retry":
      return verdict.reason.code === "worker_stopped" ? INTERRUPTED : { ...verdict, cause: "failure" };
    case "unavailable":
    case "truncated":
      return { ...verdict, is: "retry", cause: "failure" };
    case "unexplained":
      return { ...verdict, is: "rejected" };
    case "blocked":
      return profileBlocked(verdict.reason);
    default:
      return verdict;
  }
}

/** A step is one provider call: hold the budget, call, settle. */
export function stepRunner({ db, relay }: Backend, probeMs: number): RunStep {
  const open = grouped((requests: CallRequest[]) => openCalls(db, requests, probeMs));
  const settle = grouped((settlements: SummarySettlement[]) => settleCalls(db, settlements));

  /** Ends the profile's block. This comes before the probe's attempt ends, or its batch would stop and look blocked. */
  async function reopen(profile: string): Promise<void> {
    if (!(await clearProfileBlock(db, profile))) return;
    await unblockDocuments(db);
    relay.kick();
  }

  return async (work, order) => {
    const { model, reuseKey } = work;
    const { item, stage, signal } = work.attempt;
    const { profileName: profile, prices, outcomeIfLost } = model;
    const { id: itemId, tenantId, batchId, round, attempt } = item;
    const { hold, reserve } = order;
    const id = newCallId();

    const call = { id, tenantId, batchId, itemId, round, attempt, reuseKey, profile, model: model.name };
    const opening = await stage("hold", () => open({ prices, outcomeIfLost, hold, reserve, ...call }));
    if (opening.is !== "opened") return whyNotOpened(opening, work, order);

    const answer = await stage("call", () => callModel(model, order.prompt, signal));
    void order.permit?.release(permitUse(model, answer));
    const { billing: outcome, tokens, requestId } = answer;
    // A 403 that gives no reason blocks the profile, until other documents show that it is this one's.
    const verdict: Verdict =
      answer.verdict.is === "unexplained" && answer.verdict.reason.code === "provider_unauthorized"
        ? { ...answer.verdict, is: "blocked" }
        : answer.verdict;
    const cost = model.costOf(tokens);
    work.countUsage(tokens, cost);

    const product = verdict.is === "summary" ? { text: verdict.text, ...order.part } : undefined;
    const singledOut =
      verdict.is === "blocked" && verdict.reason.code === "provider_unauthorized" && !opening.probe;
    const refusedAs = singledOut ? "singled_out" : verdict.is === "too_long" ? "too_long" : undefined;
    await stage("settle", () =>
      settle({ id, outcome, ...tokens, cost: String(cost), requestId, refusedAs, product }),
    );

    if (singledOut && work.progress.singledOut >= 2) return FORBIDDEN;
    if (verdict.is === "blocked")
      await throughOutage(() => blockProfile(db, profile, itemId, verdict.reason, probeMs));
    if (opening.probe && (outcome === "measured" || outcome === "estimated"))
      await throughOutage(() => reopen(profile));
    return toResult(verdict);
  };
}
