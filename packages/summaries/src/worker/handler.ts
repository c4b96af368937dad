import type { Backend, Handler } from "@penstock/engine";
import { sql, throughOutage } from "@penstock/postgres";
import type { Log } from "@penstock/service";
import { estimateInput } from "@penstock/summarizers/plan";
import type { SummaryOptions } from "../kind.ts";
import { blockProfile } from "../profiles/blocks.ts";
import type { DocumentColumns } from "./attempt.ts";
import { watchCrowding } from "./crowding.ts";
import { announceAttempt } from "./events.ts";
import type { Model } from "./models.ts";
import { askGate } from "./provider-gate.ts";
import { EXPIRED, profileBlocked, unknownProfile } from "./refusals.ts";
import { summarizer } from "./summarize.ts";

const PROMPT_TOKENS = estimateInput({ role: "whole", instructions: undefined, text: "" });

export function summaryHandler(
  backend: Backend,
  models: Map<string, Model>,
  probeMs: number,
  log: Log,
): Handler<SummaryOptions, DocumentColumns> {
  const { db, queues } = backend;
  const gates = queues.gates("summary");
  const summarize = summarizer(backend, gates, probeMs);
  const crowding = watchCrowding();

  return {
    name: "summary",
    columns: sql`i.input, (select text from texts where item_id = i.id) as text`,
    drainMs: 14_000,
    async admit(tenantId, { lane, weight }) {
      const waitMs = crowding.waitMs(`${tenantId} ${lane}`);
      if (waitMs > 0) return { waitMs };
      const model = models.get(lane);
      return model && askGate(gates, model, tenantId, weight + PROMPT_TOKENS);
    },
    async run(attempt) {
      const { item, batch } = attempt;
      const countUsage = announceAttempt(log, attempt);
      const { text } = item;
      if (text === null) return EXPIRED;
      const model = models.get(batch.profile);
      if (!model) {
        const reason = unknownProfile(batch.profile);
        await throughOutage(() => blockProfile(db, batch.profile, item.id, reason, probeMs));
        return profileBlocked(reason);
      }

      return crowding.during(`${item.tenantId} ${batch.profile}`, () =>
        summarize(attempt, model, text, countUsage),
      );
    },
    async close() {
      gates.close();
      await Promise.all([...models.values()].map((model) => model.provider.close()));
    },
  };
}
