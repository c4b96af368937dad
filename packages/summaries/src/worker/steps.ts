import { newCallId, plus, type Share } from "@penstock/billing";
import { NO_TOKENS, promptTokens } from "@penstock/contracts";
import { type Backend, INTERRUPTED, type Outcome } from "@penstock/engine";
import { grouped } from "@penstock/postgres";
import type { Permit } from "@penstock/queue";
import type { Answer } from "@penstock/summarizers";
import { estimateInput, type Prompt } from "@penstock/summarizers/plan";
import { type Opening, type OpeningRequest, openCalls } from "../calls/opening.ts";
import { type SummarySettlement, settleCalls } from "../calls/settling.ts";
import { callModel } from "./call.ts";
import { failureOf, type HeldBack, judgeAnswer, type StepResult } from "./judge-answer.ts";
import type { Model } from "./models.ts";
import { permitUse } from "./provider-gate.ts";
import { CROWDED, notAllowed, overBudget, TWIN } from "./refusals.ts";
import type { HealthWatch } from "./watch-health.ts";
import type { Work } from "./work.ts";

interface StepOrder {
  prompt: Prompt;
  hold: Share;
  /** For the steps after this one. */
  reserve: Share;
  /** Where to keep the summary, unless it is the document's. */
  part: { plan: string; step: number } | undefined;
  permit: Permit | undefined;
}

type RunStep = (work: Work, order: StepOrder) => Promise<StepResult>;

function whyNotOpened(
  opening: Exclude<Opening, { is: "opened" | "down" }>,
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
    case "not_allowed":
      return notAllowed(model.profileName);
    case "fenced":
      return INTERRUPTED;
    case "too_much": {
      const tokens = Math.min(estimateInput(order.prompt), Math.floor(order.hold.tokens / 2));
      const likely = { tokens, cost: model.costOf({ ...NO_TOKENS, inputTokens: tokens }) };
      return overBudget(opening.account, plus(order.hold, order.reserve), likely);
    }
  }
}

function toSettlement(id: string, model: Model, answer: Answer, part: StepOrder["part"]): SummarySettlement {
  const { billing: outcome, tokens, requestId, verdict, overCap } = answer;
  const wasPrompt = !overCap && (verdict.is === "too_long" || verdict.is === "truncated");
  return {
    id,
    outcome,
    ...tokens,
    cost: String(model.costOf(tokens)),
    prices: model.profile?.priceTiers && model.pricesAt(promptTokens(tokens)),
    requestId,
    refusedAs: wasPrompt ? verdict.is : undefined,
    failed: failureOf(answer) && true,
    product: verdict.is === "summary" ? { text: verdict.text, ...part } : undefined,
  };
}

/** A step is one provider call: hold the budget, call, settle. */
export function stepRunner({ db }: Backend, health: HealthWatch): RunStep {
  const open = grouped((requests: OpeningRequest[]) => openCalls(db, requests));
  const settle = grouped((settlements: SummarySettlement[]) => settleCalls(db, settlements));

  async function hold(
    id: string,
    work: Work,
    { hold, reserve }: StepOrder,
  ): Promise<Exclude<Opening, { is: "down" }> | HeldBack> {
    const { model, reuseKey } = work;
    const { id: itemId, tenantId, batchId, round, attempt } = work.attempt.item;
    const { profileName: profile, outcomeIfLost } = model;
    const call = { id, tenantId, batchId, itemId, round, attempt, reuseKey, profile, model: model.name };
    const prices = model.pricesAt(hold.tokens - (model.profile?.maxOutputTokens ?? 0));

    for (let { admitted } = work; ; admitted = true) {
      const opening = await open({ prices, outcomeIfLost, hold, reserve, admitted, ...call });
      if (opening.is !== "down") return opening;
      const admission = await health.admit(profile, work.caller);
      if (admission.is === "held_back") return admission;
    }
  }

  return async (work, order) => {
    const { model, attempt } = work;
    const id = newCallId();
    const opening = await attempt.stage("hold", () => hold(id, work, order));
    work.admitted = false;
    if (opening.is === "held_back") return opening;
    if (opening.is !== "opened") return whyNotOpened(opening, work, order);

    const answer = await attempt.stage("call", () => callModel(model, order.prompt, attempt));
    void order.permit?.release(permitUse(model, answer));
    const settlement = toSettlement(id, model, answer, order.part);
    work.countUsage(model.profileName, answer.tokens, BigInt(settlement.cost));
    const sentAt = await attempt.stage("settle", () => settle(settlement));
    return judgeAnswer(health, work, answer, sentAt);
  };
}
