import { type Attributes, type Span, SpanKind, trace } from "@opentelemetry/api";
import type { Kind, Reason } from "@penstock/contracts";
import { itemContext, markFailed, startItemSpan, tracer } from "@penstock/service";

// An item's spans as OpenTelemetry's messaging conventions have them: an item is a message.

export interface Message {
  id: string;
  tenantId: string;
  kind: Kind;
}

const TYPES = { create: "create", enqueue: "send", process: "process" };
type Operation = keyof typeof TYPES;

/** There is a queue per tenant, so spans are named after the pattern. */
const template = (kind: Kind): string => `${kind}.{tenant}`;

function describe(operation: Operation, { id, tenantId, kind }: Message): [name: string, Attributes] {
  const attributes = {
    "messaging.system": "bullmq",
    "messaging.operation.type": TYPES[operation],
    "messaging.operation.name": operation,
    "messaging.destination.name": `${kind}.${tenantId}`,
    "messaging.destination.template": template(kind),
    "messaging.message.id": id,
    "penstock.tenant": tenantId,
  };
  return [`${operation} ${template(kind)}`, attributes];
}

/** Starts each item's trace, linked to the request that brought it. An item with a reason was rejected at intake. */
export function traceCreation(
  { tenantId, kind, batchId }: Omit<Message, "id"> & { batchId: string },
  ids: string[],
  items: { reason?: Reason }[],
  startTime: number,
): void {
  const request = trace.getActiveSpan()?.spanContext();
  const links = request ? [{ context: request }] : [];
  for (const [index, id] of ids.entries()) {
    const reason = items[index]?.reason;
    const [name, attributes] = describe("create", { id, tenantId, kind });
    const span = startItemSpan(id, 0, name, { kind: SpanKind.PRODUCER, startTime, links, attributes });
    span.setAttribute("penstock.batch", batchId);
    if (reason) markFailed(span, reason.code);
    span.end();
  }
}

/** A client's span, not a producer's, since the context that workers continue is the creation's. */
export function traceEnqueue(items: Message[], startTime: number): void {
  for (const item of items) {
    const [name, attributes] = describe("enqueue", item);
    tracer.startSpan(name, { kind: SpanKind.CLIENT, startTime, attributes }, itemContext(item.id)).end();
  }
}

export function startProcessing(
  item: Message & { batchId: string; attempt: number },
  startTime?: number,
): Span {
  const [name, attributes] = describe("process", item);
  const span = startItemSpan(item.id, item.attempt, name, { kind: SpanKind.CONSUMER, startTime, attributes });
  return span.setAttributes({ "penstock.batch": item.batchId, "penstock.attempt": item.attempt });
}
