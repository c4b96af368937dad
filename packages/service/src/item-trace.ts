import { randomBytes } from "node:crypto";
import {
  type Context,
  ROOT_CONTEXT,
  type Span,
  type SpanOptions,
  SpanStatusCode,
  type Tracer,
  trace,
} from "@opentelemetry/api";

// An item's id is its trace id, and its last 8 bytes are the root span's id. So every service finds
// an item's trace from the id alone, also after Redis has lost the job that would have carried it.
// An attempt's span id follows from it too, so that rescue can send the span that a dead worker could not.

export const tracer: Tracer = trace.getTracer("penstock");

let exporting = false;
let chosen: { traceId: string; spanId: string } | undefined;

export function traceIdOf(itemId: string): string {
  return itemId.replaceAll("-", "");
}

/** Turns item traces on, and gives the SDK the id generator that they need. */
export function exportItemTraces(): { generateTraceId(): string; generateSpanId(): string } {
  exporting = true;
  return {
    generateTraceId: () => chosen?.traceId ?? randomBytes(16).toString("hex"),
    generateSpanId: () => chosen?.spanId ?? randomBytes(8).toString("hex"),
  };
}

/** Work that is done for every item asks first, to skip the work of describing spans that go nowhere. */
export function isTracing(): boolean {
  return exporting;
}

/** Starts the span of an item's attempt with this number, or with 0 its root. */
export function startItemSpan(
  itemId: string,
  attempt: number,
  name: string,
  options: SpanOptions = {},
): Span {
  const parent = attempt === 0 ? ROOT_CONTEXT : itemContext(itemId);
  const traceId = traceIdOf(itemId);
  const spanId = (BigInt(`0x${traceId.slice(16)}`) ^ BigInt(attempt)).toString(16).padStart(16, "0");
  chosen = { traceId, spanId };
  try {
    return tracer.startSpan(name, options, parent);
  } finally {
    chosen = undefined;
  }
}

/** The parent of an item's spans. The root made here is never ended, so never exported: it only asks the sampler. */
export function itemContext(itemId: string): Context {
  return trace.setSpanContext(ROOT_CONTEXT, startItemSpan(itemId, 0, "item").spanContext());
}

/** `type` is a reason code or a class name, never a message, which may quote a URL or a document. */
export function markFailed(span: Span, type: string): void {
  span.setStatus({ code: SpanStatusCode.ERROR, message: type }).setAttribute("error.type", type);
}
