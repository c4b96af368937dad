import { AllowedRanges, createGuardedAgent } from "@penstock/outbound";
import { type Duty, repeat, together } from "@penstock/service";
import type * as z from "zod";
import { RetryEnv } from "./attempts/outcome.ts";
import { deadAttemptRescue, refillQueues } from "./attempts/rescue.ts";
import { discardAbandonedBatches } from "./batches/loading.ts";
import { unblockItems } from "./batches/unblock.ts";
import { eraseDeletedTenants } from "./erasure/erase-tenant.ts";
import type { Reconciler } from "./kind.ts";
import { startQueueGauges } from "./monitoring/queue-gauges.ts";
import { takeSample } from "./monitoring/sampling.ts";
import { Schedule, takeRuns } from "./reconciliation/schedule.ts";
import { startWebhooks } from "./webhooks/sender.ts";

const LOOK_EVERY_MS = 500;
/** Several times in the shortest step of history, so that no step goes without a sample. */
const SAMPLE_EVERY_MS = 3000;

export const DutiesEnv = RetryEnv.extend({
  PENSTOCK_RECONCILE_CRON: Schedule,
  PENSTOCK_ALLOW_SOURCES: AllowedRanges,
});

/** The reconciler's work. Each duty has its own timer, is safe to repeat, and can run in many replicas at once. */
export async function startDuties(reconciler: Reconciler, config: z.infer<typeof DutiesEnv>): Promise<Duty> {
  const { kinds, leaseMs, relay, signal, complain } = reconciler;
  const ofKinds = await Promise.all(
    Object.values(kinds).flatMap((kind) => kind.startDuties?.(reconciler) ?? []),
  );
  const duty = (name: string, everyMs: number, work: (reconciler: Reconciler) => Promise<void>): Duty =>
    repeat(
      everyMs,
      () => work(reconciler),
      (error) => signal.aborted || complain(`could not ${name}`, error),
    );
  return together([
    duty("end dead attempts", leaseMs / 10, deadAttemptRescue(reconciler, config)),
    duty("send the outbox", leaseMs / 10, async () => relay.kick()),
    duty("refill queues", leaseMs / 5, refillQueues),
    duty("unblock items", leaseMs / 10, unblockItems),
    duty("discard abandoned imports", 6 * leaseMs, discardAbandonedBatches),
    duty("reconcile", LOOK_EVERY_MS, () => takeRuns(reconciler, config.PENSTOCK_RECONCILE_CRON)),
    duty("erase tenants", LOOK_EVERY_MS, eraseDeletedTenants),
    duty("sample depth and throughput", SAMPLE_EVERY_MS, takeSample),
    startWebhooks(reconciler, createGuardedAgent(config.PENSTOCK_ALLOW_SOURCES)),
    startQueueGauges(reconciler),
    ...ofKinds,
  ]);
}
