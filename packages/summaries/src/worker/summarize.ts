import type { Backend, Outcome } from "@penstock/engine";
import { grouped } from "@penstock/postgres";
import type { Gates, Permit } from "@penstock/queue";
import { estimateInput, type Prompt } from "@penstock/summarizers/plan";
import { findProgress, type Progress } from "../calls/settling.ts";
import type { DocumentAttempt } from "./attempt.ts";
import type { CountUsage } from "./events.ts";
import type { Model } from "./models.ts";
import { type PricedPlan, planner, reuseKeyOf } from "./plans.ts";
import { askGate } from "./provider-gate.ts";
import { YIELDED } from "./refusals.ts";
import { stepRunner, type Work } from "./steps.ts";

const FRESH: Progress = { shrink: 0, singledOut: 0, parts: [] };

type Summarize = (
  attempt: DocumentAttempt,
  model: Model,
  text: string,
  countUsage: CountUsage,
) => Promise<Outcome>;

type NextPermit = (prompt: Prompt) => Promise<Permit | { waitMs: number } | undefined>;

/** The first call has the permit that its job was admitted with. With Redis away, a later one waits. */
function permitsFor(gates: Gates, model: Model, { item, permit }: DocumentAttempt): NextPermit {
  let calls = 0;
  return async (prompt) =>
    calls++ === 0
      ? permit
      : askGate(gates, model, item.tenantId, estimateInput(prompt)).catch(() => ({ waitMs: 0 }));
}

/** Takes a document through the steps of its plan that earlier attempts have not paid for. */
export function summarizer(backend: Backend, gates: Gates, probeMs: number): Summarize {
  const runStep = stepRunner(backend, probeMs);
  const planFor = planner();
  const loadProgress = grouped((ids: string[]) => findProgress(backend.db, ids));

  async function follow(
    work: Work,
    plan: PricedPlan,
    nextPermit: NextPermit,
  ): Promise<Outcome | { is: "too_long" }> {
    const summaries: string[] = [];
    for (const part of work.progress.parts) if (part.plan === plan.key) summaries[part.step] = part.text;

    for (const [index, step] of plan.steps.entries()) {
      if (summaries[index] !== undefined) continue;
      work.attempt.signal.throwIfAborted();
      const prompt = step.prompt(summaries);
      const permit = await nextPermit(prompt);
      if (permit && "waitMs" in permit) return YIELDED;

      const part = index < plan.steps.length - 1 ? { plan: plan.key, step: index } : undefined;
      const order = { prompt, hold: step.hold, reserve: step.reserve, part, permit };
      const result = await runStep(work, order).finally(() => void permit?.release());
      if (result.is !== "summary") return result;
      summaries[index] = result.text;
    }
    return { is: "succeeded", result: {} };
  }

  return async (attempt, model, text, countUsage) => {
    const { item, batch } = attempt;
    const progress = item.attempt > 1 ? await loadProgress(item.id) : FRESH;
    const work = { attempt, model, reuseKey: reuseKeyOf(attempt, model), countUsage, progress };
    const nextPermit = permitsFor(gates, model, attempt);

    for (let { shrink } = progress; ; shrink++) {
      const plan = planFor(
        model,
        work.reuseKey,
        { text, instructions: batch.instructions ?? undefined },
        shrink,
      );
      if (!plan.ok) return { is: "rejected", reason: plan.reason };
      const result = await follow(work, plan.value, nextPermit);
      if (result.is !== "too_long") return result;
    }
  };
}
