import { blockProfile, throughOutage } from "@penstock/db";
import type { Backend, Handler } from "@penstock/lifecycle";
import type { Log } from "@penstock/service";
import { estimateInput } from "@penstock/summarizers/plan";
import { announceAttempt } from "./events.ts";
import type { Model } from "./models.ts";
import { askGate } from "./provider-gate.ts";
import { CROWDED, EXPIRED, profileBlocked, unknownProfile } from "./refusals.ts";
import { summarizer } from "./summarize.ts";

const PROMPT_TOKENS = estimateInput({ role: "whole", instructions: undefined, text: "" });
/** While holds fill a budget, a tenant starts a few documents this often instead of cycling through them all. */
const CROWDED_MS = 500;

export function summaryHandler({ db, queues }: Backend, models: Map<string, Model>, log: Log): Handler {
  const gates = queues.gates("summary");
  const summarize = summarizer(db, gates);
  const crowdedUntil = new Map<string, number>();

  return {
    kind: "summary",
    drainMs: 14_000,
    async admit(tenantId, { lane, weight }) {
      const waitMs = (crowdedUntil.get(`${tenantId} ${lane}`) ?? 0) - Date.now();
      if (waitMs > 0) return { waitMs };
      const model = models.get(lane);
      return model && askGate(gates, model, tenantId, weight + PROMPT_TOKENS);
    },
    async run(attempt) {
      const { item, batch } = attempt;
      const countUsage = announceAttempt(log, attempt);
      if (item.text === null) return EXPIRED;
      const model = models.get(batch.profile);
      if (!model) {
        const reason = unknownProfile(batch.profile);
        await throughOutage(() => blockProfile(db, batch.profile, item.id, reason));
        return profileBlocked(reason);
      }

      const outcome = await summarize(attempt, model, item.text, countUsage);
      const lane = `${item.tenantId} ${batch.profile}`;
      if (outcome === CROWDED) crowdedUntil.set(lane, Date.now() + CROWDED_MS);
      else crowdedUntil.delete(lane);
      return outcome;
    },
    async close() {
      gates.close();
      await Promise.all([...models.values()].map((model) => model.provider.close()));
    },
  };
}
