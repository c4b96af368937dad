import { type Attributes, context, type Span, SpanKind, SpanStatusCode, trace } from "@opentelemetry/api";
import type { Kind, Stage, StageTimer } from "@penstock/contracts";
import type { RunningItem } from "@penstock/db";
import { itemContext, tracer } from "@penstock/service";
import type { Ended } from "./handler.ts";

/** A document of hundreds of parts would otherwise store thousands. */
const MAX_STORED_STAGES = 100;

export function messagingAttributes(
  operation: "create" | "send" | "process",
  item: { id: string; tenantId: string; kind: Kind },
): Attributes {
  return {
    "messaging.system": "bullmq",
    "messaging.operation.type": operation,
    "messaging.operation.name": operation,
    "messaging.destination.name": `${item.kind}.${item.tenantId}`,
    "messaging.destination.template": `${item.kind}.{tenant}`,
    "messaging.message.id": item.id,
    "penstock.tenant": item.tenantId,
  };
}

/** Times an attempt's stages once, for both its spans and its record in Postgres. */
export interface AttemptTrace {
  stage: StageTimer;
  stages: Stage[];
  /** Runs `work` with the attempt's span active. */
  within<T>(work: () => Promise<T>): Promise<T>;
  end(ended: Ended | undefined): void;
}

function markFailed(span: Span, type: string): void {
  span.setStatus({ code: SpanStatusCode.ERROR, message: type }).setAttribute("error.type", type);
}

const tenths = (ms: number): number => Math.round(ms * 10) / 10;

export function traceAttempt(kind: Kind, item: RunningItem): AttemptTrace {
  const began = performance.now();
  const parent = itemContext(item.id);
  tracer.startSpan(`wait ${kind}`, { startTime: Date.now() - item.waitedMs }, parent).end();
  const attributes = {
    ...messagingAttributes("process", { id: item.id, tenantId: item.tenantId, kind }),
    "penstock.batch": item.batchId,
    "penstock.attempt": item.attempt,
  };
  const span = tracer.startSpan(`process ${kind}`, { kind: SpanKind.CONSUMER, attributes }, parent);
  const active = trace.setSpan(parent, span);
  const stages: Stage[] = [];

  return {
    stages,
    async stage(name, work) {
      const start = performance.now();
      const child = tracer.startSpan(name, {}, active);
      try {
        return await context.with(trace.setSpan(active, child), work);
      } catch (error) {
        markFailed(child, error instanceof Error ? error.name : "_OTHER");
        throw error;
      } finally {
        child.end();
        const stage = { name, startMs: tenths(start - began), durationMs: tenths(performance.now() - start) };
        if (stages.length < MAX_STORED_STAGES) stages.push(stage);
      }
    },
    within: (work) => context.with(active, work),
    end(ended) {
      span.setAttribute("penstock.state", ended?.state ?? "fenced");
      if (ended?.reason) markFailed(span, ended.reason.code);
      span.end();
    },
  };
}
