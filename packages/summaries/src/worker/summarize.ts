import type { Backend, Outcome } from "@penstock/engine";
import type { Gates, Permit } from "@penstock/queue";
import { estimateInput, type Prompt } from "@penstock/summarizers/plan";
import type { HeldBack } from "./judge-answer.ts";
import { type PricedPlan, planner } from "./plans.ts";
import { askGate } from "./provider-gate.ts";
import { YIELDED } from "./refusals.ts";
import { stepRunner } from "./steps.ts";
import type { HealthWatch } from "./watch-health.ts";
import type { Work } from "./work.ts";

export type Summarize = (work: Work, text: string) => Promise<Outcome | HeldBack>;

/** Takes a document through the steps of its plan for one profile that earlier attempts have not paid for. */
export function summarizer(backend: Backend, gates: Gates, health: HealthWatch): Summarize {
  const runStep = stepRunner(backend, health);
  const planFor = planner();

  /** The first call has the permit that its job was admitted with. With Redis away, a later one waits. */
  async function nextPermit(work: Work, prompt: Prompt): Promise<Permit | { waitMs: number } | undefined> {
    const { permit, model, caller } = work;
    work.permit = undefined;
    if (permit || !model.profile) return permit;
    return askGate(gates, model, caller.tenantId, estimateInput(prompt)).catch(() => ({ waitMs: 0 }));
  }

  async function follow(
    work: Work,
    plan: PricedPlan,
    shorter: boolean,
  ): Promise<Outcome | HeldBack | { is: "too_long" }> {
    const summaries: string[] = [];
    for (const part of work.progress.parts) if (part.plan === plan.key) summaries[part.step] = part.text;

    for (const [index, step] of plan.steps.entries()) {
      while (summaries[index] === undefined) {
        work.attempt.signal.throwIfAborted();
        const prompt = shorter ? { ...step.prompt(summaries), shorter } : step.prompt(summaries);
        const permit = await nextPermit(work, prompt);
        if (permit && "waitMs" in permit) return YIELDED;

        const part = index < plan.steps.length - 1 ? { plan: plan.key, step: index } : undefined;
        const order = { prompt, hold: step.hold, reserve: step.reserve, part, permit };
        const result = await runStep(work, order).finally(() => void permit?.release());
        if (result.is === "summary") summaries[index] = result.text;
        else if (result.is !== "truncated") return result;
        // An answer that was cut off is asked for once more, with fewer words.
        else if (shorter) return { is: "rejected", reason: result.reason };
        shorter = result.is === "truncated";
      }
    }
    return { is: "succeeded", result: {} };
  }

  return async (work, text) => {
    const { model, reuseKey, progress, attempt } = work;
    const document = { text, instructions: attempt.batch.instructions ?? undefined };
    for (let { shrink, truncated } = progress; ; shrink++, truncated = false) {
      const plan = planFor(model, reuseKey, document, shrink);
      if (!plan.ok) return { is: "rejected", reason: plan.reason };
      const result = await follow(work, plan.value, truncated);
      if (result.is !== "too_long") return result;
    }
  };
}
