import { createHash } from "node:crypto";
import { type Database, findProgress, grouped, NO_SHARE, type Progress, plus } from "@penstock/db";
import type { Attempt, Outcome } from "@penstock/lifecycle";
import type { Gates, Permit } from "@penstock/queue";
import { estimateInput, PROMPT_VERSION, type Step } from "@penstock/summarizers/plan";
import type { CountUsage } from "./events.ts";
import type { Model } from "./models.ts";
import { askGate } from "./provider-gate.ts";
import { YIELDED } from "./refusals.ts";
import { type StepResult, stepRunner, type Work } from "./steps.ts";

const FRESH: Progress = { shrink: 0, parts: [] };

const hash = (...facts: unknown[]): string =>
  createHash("sha256").update(JSON.stringify(facts)).digest("base64url").slice(0, 32);

export type Summarize = (
  attempt: Attempt,
  model: Model,
  text: string,
  countUsage: CountUsage,
) => Promise<Outcome>;

/** Takes a document through the steps of its plan that earlier attempts have not paid for. */
export function summarizer(db: Database, gates: Gates): Summarize {
  const runStep = stepRunner(db);
  const loadProgress = grouped((ids: string[]) => findProgress(db, ids));

  /** `permits` holds the one that the job was admitted with, until it is used. */
  async function follow(
    work: Work,
    steps: Step[],
    progress: Progress,
    permits: (Permit | undefined)[],
  ): Promise<Exclude<StepResult, { is: "summary" }>> {
    const { attempt, model } = work;
    const holds = steps.map(model.holdFor);
    // Where the text is cut depends on the profile's limits, which can change between attempts.
    const plan =
      steps.length > 1
        ? hash(
            work.reuseKey,
            steps.map((step) => step.worstCase),
          )
        : "";
    const kept = new Map(
      progress.parts.filter((part) => part.plan === plan).map((part) => [part.step, part.text]),
    );
    const summaries: string[] = [];

    for (const [index, step] of steps.entries()) {
      const earlier = kept.get(index);
      if (earlier !== undefined) {
        summaries.push(earlier);
        continue;
      }
      attempt.signal.throwIfAborted();
      const prompt = step.prompt(summaries);
      const permit =
        permits.length > 0
          ? permits.pop()
          : await askGate(gates, model, attempt.item.tenantId, estimateInput(prompt)).catch(() => ({
              waitMs: 0,
            }));
      if (permit && "waitMs" in permit) return YIELDED;

      const reserve = holds.slice(index + 1).reduce(plus, NO_SHARE);
      const part = index < steps.length - 1 ? { plan, step: index } : undefined;
      const result = await runStep(work, {
        prompt,
        hold: model.holdFor(step),
        reserve,
        part,
        permit,
      }).finally(() => void permit?.release());
      if (result.is !== "summary") return result;
      summaries.push(result.text);
    }
    return { is: "succeeded", result: {} };
  }

  return async (attempt, model, text, countUsage) => {
    const { item, batch } = attempt;
    const instructions = batch.instructions ?? undefined;
    const reuseKey = hash(
      PROMPT_VERSION,
      model.profileName,
      model.name,
      model.profile?.maxOutputTokens,
      instructions,
      item.input.contentHash,
    );
    const progress = item.attempt > 1 ? await loadProgress(item.id) : FRESH;
    const permits = [attempt.permit];

    for (let { shrink } = progress; ; shrink++) {
      const plan = model.plan({ text, instructions }, shrink);
      if (!plan.ok) return { is: "rejected", reason: plan.reason };
      const result = await follow(
        { attempt, model, reuseKey, countUsage },
        plan.value.steps,
        progress,
        permits,
      );
      if (result.is !== "too_long") return result;
    }
  };
}
