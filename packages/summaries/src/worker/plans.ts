import { createHash } from "node:crypto";
import { NO_SHARE, plus, type Share } from "@penstock/billing";
import type { Result } from "@penstock/contracts";
import { type Document, PROMPT_VERSION, type Step, summaryFacts } from "@penstock/summarizers/plan";
import { LRUCache } from "lru-cache";
import type { DocumentAttempt } from "./attempt.ts";
import type { Model } from "./models.ts";

const CACHED_CHARACTERS = 30_000_000;

const hash = (...facts: unknown[]): string =>
  createHash("sha256").update(JSON.stringify(facts)).digest("base64url").slice(0, 32);

/** Documents with the same key get the same summary. */
export function reuseKeyOf({ item, batch }: DocumentAttempt, { profileName, profile }: Model): string {
  return hash(
    PROMPT_VERSION,
    profileName,
    ...summaryFacts(profile),
    batch.instructions,
    item.input.contentHash,
  );
}

export interface PricedPlan {
  /** Names the way in which the text was cut, which depends on limits that can change between attempts. */
  key: string;
  /** `reserve` is the worst case of the steps after this one. */
  steps: (Step & { hold: Share; reserve: Share })[];
}

type Planner = (model: Model, reuseKey: string, document: Document, shrink: number) => Result<PricedPlan>;

/** Under a provider's limit a long document takes an attempt for each part, so its plan is kept between them. */
export function planner(): Planner {
  const cache = new LRUCache<string, PricedPlan>({
    maxSize: CACHED_CHARACTERS,
    ttl: 600_000,
    ttlAutopurge: true,
  });
  return (model, reuseKey, document, shrink) => {
    const cached = cache.get(`${reuseKey} ${shrink}`);
    if (cached) return { ok: true, value: cached };
    const planned = model.plan(document, shrink);
    if (!planned.ok) return planned;

    let later = NO_SHARE;
    const steps = planned.value.steps.toReversed().map((step) => {
      const priced = { hold: model.holdFor(step), reserve: later, ...step };
      later = plus(later, priced.hold);
      return priced;
    });
    steps.reverse();
    if (steps.length === 1) return { ok: true, value: { key: reuseKey, steps } };
    const plan = {
      key: hash(
        reuseKey,
        steps.map((step) => step.worstCase),
      ),
      steps,
    };
    cache.set(`${reuseKey} ${shrink}`, plan, { size: document.text.length });
    return { ok: true, value: plan };
  };
}
