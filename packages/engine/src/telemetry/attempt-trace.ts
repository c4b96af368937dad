import { context, ROOT_CONTEXT, type Span, trace } from "@opentelemetry/api";
import type { Kind, Reason, Stage, StageTimer } from "@penstock/contracts";
import { isTracing, itemContext, markFailed, tracer } from "@penstock/service";
import type { RunningItem } from "../attempts/attempts.ts";
import type { Ended } from "../attempts/outcome.ts";
import { type Message, startProcessing } from "./messaging-spans.ts";

/** An attempt with hundreds of steps would otherwise store thousands of stages. */
const MAX_STORED_STAGES = 100;

/** Times an attempt's stages once, for both its spans and its record in Postgres. */
export interface AttemptTrace {
  stage: StageTimer;
  stages: Stage[];
  /** Runs `work` with the attempt's span active. */
  within<T>(work: () => Promise<T>): Promise<T>;
  end(ended: Ended | undefined): void;
}

function endProcessing(span: Span, { state, reason }: Ended): void {
  span.setAttribute("penstock.state", state);
  if (reason) markFailed(span, reason.code);
  span.end();
}

/** Sends the span of an attempt whose worker died. The stages that the worker had exported are its children. */
export function traceRescue(
  item: Message & { batchId: string; attempt: number; startedAt: string },
  ended: Ended,
): void {
  endProcessing(
    startProcessing(item, Date.parse(item.startedAt)).setAttribute("penstock.rescued", true),
    ended,
  );
}

type Spans = Omit<AttemptTrace, "stages">;

const NO_SPANS: Spans = { stage: (_, work) => work(), within: (work) => work(), end() {} };

function startSpans(kind: Kind, { id, tenantId, batchId, attempt, waitedMs }: RunningItem): Spans {
  tracer.startSpan("wait", { startTime: Date.now() - waitedMs }, itemContext(id)).end();
  const span = startProcessing({ id, tenantId, kind, batchId, attempt });
  const active = trace.setSpan(ROOT_CONTEXT, span);

  return {
    async stage(name, work) {
      const child = tracer.startSpan(name, {}, active);
      try {
        const result = await context.with(trace.setSpan(active, child), work);
        // An expected failure is a value with a reason.
        const reason = (result as { reason?: Reason } | undefined)?.reason;
        if (reason) markFailed(child, reason.code);
        return result;
      } catch (error) {
        markFailed(child, error instanceof Error ? error.name : "_OTHER");
        throw error;
      } finally {
        child.end();
      }
    },
    within: (work) => context.with(active, work),
    end(ended) {
      // If rescue ended the attempt first, it has sent this span already.
      if (ended) endProcessing(span, ended);
    },
  };
}

const tenths = (ms: number): number => Math.round(ms * 10) / 10;

export function traceAttempt(kind: Kind, item: RunningItem): AttemptTrace {
  const began = performance.now();
  const spans = isTracing() ? startSpans(kind, item) : NO_SPANS;
  const stages: Stage[] = [];

  return {
    stages,
    async stage(name, work) {
      const start = performance.now();
      try {
        return await spans.stage(name, work);
      } finally {
        const stage = { name, startMs: tenths(start - began), durationMs: tenths(performance.now() - start) };
        if (stages.length < MAX_STORED_STAGES) stages.push(stage);
      }
    },
    within: spans.within,
    end: spans.end,
  };
}
