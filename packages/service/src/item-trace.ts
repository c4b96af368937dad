import { randomBytes } from "node:crypto";
import {
  type Context,
  ROOT_CONTEXT,
  type Span,
  type SpanOptions,
  type Tracer,
  trace,
} from "@opentelemetry/api";

// An item's id is its trace id, and its last 8 bytes are the root span's id. So every service finds
// an item's trace from the id alone, also after Redis has lost the job that would have carried it.

export const tracer: Tracer = trace.getTracer("penstock");

let exporting = false;
let rootOf: string | undefined;

export function traceIdOf(itemId: string): string {
  return itemId.replaceAll("-", "");
}

/** Turns item traces on, and gives the SDK the id generator that they need. */
export function exportItemTraces(): { generateTraceId(): string; generateSpanId(): string } {
  exporting = true;
  return {
    generateTraceId: () => rootOf ?? randomBytes(16).toString("hex"),
    generateSpanId: () => rootOf?.slice(16) ?? randomBytes(8).toString("hex"),
  };
}

/** Loops over many items ask first, to skip the work of describing spans that go nowhere. */
export function isTracing(): boolean {
  return exporting;
}

export function startItemRoot(itemId: string, name: string, options: SpanOptions = {}): Span {
  rootOf = traceIdOf(itemId);
  try {
    return tracer.startSpan(name, options, ROOT_CONTEXT);
  } finally {
    rootOf = undefined;
  }
}

/** The parent of an item's spans. The root made here is never ended, so never exported: it only asks the sampler. */
export function itemContext(itemId: string): Context {
  return trace.setSpanContext(ROOT_CONTEXT, startItemRoot(itemId, "item").spanContext());
}
