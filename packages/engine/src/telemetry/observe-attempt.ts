import { type Log, traceIdOf } from "@penstock/service";
import type { RunningItem } from "../attempts/attempts.ts";
import type { Ended } from "../attempts/outcome.ts";
import type { NamedKind } from "../kind.ts";
import { type AttemptTrace, traceAttempt } from "./attempt-trace.ts";
import { countEnd, countItems, recordStage } from "./item-metrics.ts";

interface AttemptWatch extends AttemptTrace {
  ended: Promise<Ended | undefined>;
  crashed(error: unknown): void;
}

/** An attempt's spans, metrics and log lines. */
export function observeAttempt(
  log: Log,
  handler: NamedKind,
  item: RunningItem,
  options: object,
): AttemptWatch {
  const kind = handler.name;
  const trace = traceAttempt(kind, item);
  const { tenantId: tenant, batchId: batch, id, attempt } = item;
  const about = { tenant, batch, item: id, attempt, traceId: traceIdOf(id) };
  countItems(handler, options, "started", 1);
  if (attempt > 1) countItems(handler, options, "retried", 1);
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
      countEnd(handler, options, ended);
      const { state, reason } = ended;
      log[state === "succeeded" ? "debug" : "info"](
        { state, reason: reason?.code, ...about },
        "attempt ended",
      );
    },
  };
}
