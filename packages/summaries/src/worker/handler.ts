import type { Backend, Handler } from "@penstock/engine";
import { sql, throughOutage } from "@penstock/postgres";
import type { Log } from "@penstock/service";
import { estimateInput } from "@penstock/summarizers/plan";
import type { SummaryOptions } from "../kind.ts";
import type { OfferedProfiles } from "../profiles/offered.ts";
import { hastenProbes } from "../profiles/stored-health.ts";
import type { DocumentColumns } from "./attempt.ts";
import { watchCrowding } from "./crowding.ts";
import { announceAttempt } from "./events.ts";
import type { Model } from "./models.ts";
import { EXPIRED } from "./refusals.ts";
import { startRouter } from "./routing.ts";

const PROMPT_TOKENS = estimateInput({ role: "whole", instructions: undefined, text: "" });

export async function summaryHandler(
  backend: Backend,
  models: Map<string, Model>,
  probeMs: number,
  log: Log,
): Promise<Handler<SummaryOptions, DocumentColumns>> {
  // A profile is mended by starting workers with a new file or key.
  await throughOutage(() => hastenProbes(backend.db, [...models.keys()]));
  const gates = backend.queues.gates("summary");
  const router = startRouter(backend, gates, models, probeMs);
  const crowding = watchCrowding();
  const abilities: OfferedProfiles = Object.fromEntries(
    [...models].map(([name, { profile }]) => [name, profile?.fallback ?? null]),
  );

  return {
    name: "summary",
    abilities,
    columns: sql`i.input, (select text from texts where item_id = i.id) as text`,
    drainMs: 14_000,
    async admit(tenantId, { lane, weight }) {
      const waitMs = crowding.waitMs(`${tenantId} ${lane}`);
      return waitMs > 0 ? { waitMs } : router.admit(tenantId, lane, weight + PROMPT_TOKENS);
    },
    async run(attempt) {
      const { item, batch } = attempt;
      const countUsage = announceAttempt(log, attempt);
      const { text } = item;
      if (text === null) return EXPIRED;
      return crowding.during(`${item.tenantId} ${batch.profile}`, () =>
        router.run(attempt, text, countUsage),
      );
    },
    async close() {
      gates.close();
      await Promise.all([...models.values()].map((model) => model.provider.close()));
    },
  };
}
