import type { RequestListener } from "node:http";
import { metrics } from "@opentelemetry/api";
import { PrometheusExporter } from "@opentelemetry/exporter-prometheus";
import { defaultResource, resourceFromAttributes } from "@opentelemetry/resources";
import { MeterProvider } from "@opentelemetry/sdk-metrics";
import { exportItemTraces } from "./item-trace.ts";

export interface Telemetry {
  serveMetrics: RequestListener;
  stop(): Promise<void>;
}

function exportsTraces(env: NodeJS.ProcessEnv): boolean {
  const endpoint = env.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT || env.OTEL_EXPORTER_OTLP_ENDPOINT;
  return Boolean(endpoint || env.OTEL_TRACES_EXPORTER) && env.OTEL_SDK_DISABLED !== "true";
}

export async function startTelemetry(service: string): Promise<Telemetry> {
  const resource = defaultResource().merge(resourceFromAttributes({ "service.name": `penstock-${service}` }));
  const prometheus = new PrometheusExporter({ preventServerStart: true, withoutScopeInfo: true });
  metrics.setGlobalMeterProvider(new MeterProvider({ resource, readers: [prometheus] }));
  const serveMetrics: RequestListener = (request, response) =>
    prometheus.getMetricsRequestHandler(request, response);

  // Left to itself the SDK would send to localhost:4318. It is also slow to load.
  if (!exportsTraces(process.env)) return { serveMetrics, stop: async () => {} };

  const { NodeSDK } = (await import("@opentelemetry/sdk-node")).default;
  const sdk = new NodeSDK({
    resource,
    idGenerator: exportItemTraces(),
    metricReaders: [],
    logRecordProcessors: [],
  });
  sdk.start();
  return { serveMetrics, stop: () => sdk.shutdown() };
}
