import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import protobuf from "protobufjs";
import { listenOnLoopback } from "../loopback.ts";

type Attributes = Record<string, unknown>;

export interface ReceivedSpan {
  traceId: string;
  spanId: string;
  parentSpanId: string | undefined;
  name: string;
  kind: string | undefined;
  failed: boolean;
  attributes: Attributes;
  links: { traceId: string; spanId: string }[];
  resource: Attributes;
}

interface Received {
  spans: ReceivedSpan[];
  /** The names in each export of metrics. */
  metrics: { names: string[]; resource: Attributes }[];
  /** Every request, with its bytes as text. */
  requests: { contentType: string | undefined; body: string }[];
}

interface OtlpReceiver {
  url: string;
  /** All that has arrived so far. */
  read(): Received;
  stop(): Promise<void>;
}

/** The fields of OTLP that tests look at. */
const { root } = protobuf.parse(`
  syntax = "proto3";
  message Value { oneof value { string stringValue = 1; bool boolValue = 2; int64 intValue = 3; double doubleValue = 4; } }
  message Pair { string key = 1; Value value = 2; }
  message Resource { repeated Pair attributes = 1; }
  message Link { bytes traceId = 1; bytes spanId = 2; }
  message Status { int32 code = 3; }
  message Span {
    bytes traceId = 1; bytes spanId = 2; bytes parentSpanId = 4; string name = 5; int32 kind = 6;
    repeated Pair attributes = 9; repeated Link links = 13; Status status = 15;
  }
  message ScopeSpans { repeated Span spans = 2; }
  message ResourceSpans { Resource resource = 1; repeated ScopeSpans scopeSpans = 2; }
  message Traces { repeated ResourceSpans resourceSpans = 1; }
  message Metric { string name = 1; }
  message ScopeMetrics { repeated Metric metrics = 2; }
  message ResourceMetrics { Resource resource = 1; repeated ScopeMetrics scopeMetrics = 2; }
  message Metrics { repeated ResourceMetrics resourceMetrics = 1; }`);

type Id = string | Buffer;
type Described = { attributes: { key: string; value: Attributes }[] };
type Ids = { traceId: Id; spanId: Id };
type WireSpan = Described &
  Ids & { parentSpanId?: Id; name: string; kind: number; links: Ids[]; status?: { code?: number } };
interface Export {
  resourceSpans?: { resource: Described; scopeSpans: { spans: WireSpan[] }[] }[];
  resourceMetrics?: { resource: Described; scopeMetrics: { metrics: { name: string }[] }[] }[];
}

const KINDS = [undefined, "internal", "server", "client", "producer", "consumer"];
const STATUS_ERROR = 2;

const hex = (id: Id): string => id.toString("hex");
const idsOf = ({ traceId, spanId }: Ids): ReceivedSpan["links"][0] => ({
  traceId: hex(traceId),
  spanId: hex(spanId),
});
const attributesOf = ({ attributes }: Described): Attributes =>
  Object.fromEntries(attributes.map(({ key, value }) => [key, Object.values(value)[0]]));

function decode(path: string | undefined, contentType: string | undefined, body: Buffer): Export {
  if (contentType === "application/json") return JSON.parse(body.toString());
  const type = root.lookupType(path === "/v1/traces" ? "Traces" : "Metrics");
  return type.toObject(type.decode(body), { longs: Number, arrays: true });
}

function toSpan(span: WireSpan, resource: Attributes): ReceivedSpan {
  return {
    ...idsOf(span),
    parentSpanId: hex(span.parentSpanId ?? "") || undefined,
    name: span.name,
    kind: KINDS[span.kind],
    failed: span.status?.code === STATUS_ERROR,
    attributes: attributesOf(span),
    links: span.links.map(idsOf),
    resource,
  };
}

/** A collector on loopback, for OTLP over HTTP as protobuf or JSON. It decodes only when it is read. */
export async function startOtlpReceiver(): Promise<OtlpReceiver> {
  const unread: { path: string | undefined; contentType: string | undefined; body: Buffer }[] = [];
  const seen: Received = { spans: [], metrics: [], requests: [] };

  function read(): Received {
    for (const { path, contentType, body } of unread.splice(0)) {
      seen.requests.push({ contentType, body: body.toString() });
      const { resourceSpans = [], resourceMetrics = [] } = decode(path, contentType, body);
      for (const { resource, scopeSpans } of resourceSpans) {
        const from = attributesOf(resource);
        for (const span of scopeSpans.flatMap((scope) => scope.spans)) seen.spans.push(toSpan(span, from));
      }
      for (const { resource, scopeMetrics } of resourceMetrics) {
        const names = scopeMetrics.flatMap((scope) => scope.metrics.map((metric) => metric.name));
        seen.metrics.push({ names, resource: attributesOf(resource) });
      }
    }
    return seen;
  }

  const server = createServer(async (request, response) => {
    // A sender may be killed in the middle of a request.
    const body = await buffer(request).catch(() => undefined);
    if (!body) return;
    const contentType = request.headers["content-type"];
    unread.push({ path: request.url, contentType, body });
    response
      .writeHead(200, { "content-type": contentType })
      .end(contentType === "application/json" ? "{}" : "");
  });
  const address = await listenOnLoopback(server);
  return {
    url: `http://${address}`,
    read,
    stop: () => new Promise((resolve) => server.close(() => resolve()).closeAllConnections()),
  };
}
