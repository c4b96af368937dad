import type { Kind } from "@penstock/contracts";
import type { BatchOrders, RunningItem } from "@penstock/db";
import { type Log, traceIdOf } from "@penstock/service";
import { type AttemptTrace, traceAttempt } from "./attempt-trace.ts";
import type { Ended } from "./handler.ts";
import { countEnd, countItems, recordStage } from "./item-metrics.ts";

interface AttemptWatch extends AttemptTrace {
  ended: Promise<Ended | undefined>;
  crashed(error: unknown): void;
}

/** An attempt's spans, metrics and log lines. */
export function observeAttempt(
  log: Log,
  kind: Kind,
  item: RunningItem,
  { variants }: BatchOrders,
): AttemptWatch {
  const trace = traceAttempt(kind, item);
  const { tenantId: tenant, batchId: batch, id, attempt } = item;
  const about = { tenant, batch, item: id, attempt, traceId: traceIdOf(id) };
  countItems({ kind, variants }, "started", 1);
  if (attempt > 1) countItems({ kind, variants }, "retried", 1);
  recordStage(item.waitedMs / 1000, { kind, stage: "wait" });

  let announce = (_: Ended | undefined): void => {};
  return {
    stage: trace.stage,
    stages: trace.stages,
    within: trace.within,
    ended: new Promise((resolve) => {
      announce = resolve;
    }),
    crashed: (error) => log.error({ ...about, err: error }, "attempt crashed"),
    end(ended) {
      trace.end(ended);
      announce(ended);
      for (const { name, durationMs } of trace.stages) recordStage(durationMs / 1000, { kind, stage: name });
      if (!ended) return log.warn(about, "attempt ended after it was fenced off");
      countEnd({ kind, variants }, ended);
      const { state, reason } = ended;
      log[state === "succeeded" ? "debug" : "info"](
        { state, reason: reason?.code, ...about },
        "attempt ended",
      );
    },
  };
}
