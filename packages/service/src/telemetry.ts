import type { RequestListener } from "node:http";
import { hostname } from "node:os";
import { DiagLogLevel, diag, metrics } from "@opentelemetry/api";
import { PrometheusExporter } from "@opentelemetry/exporter-prometheus";
import {
  defaultResource,
  detectResources,
  envDetector,
  type Resource,
  resourceFromAttributes,
  serviceInstanceIdDetector,
} from "@opentelemetry/resources";
import {
  AggregationTemporality,
  type CollectionResult,
  InstrumentType,
  MeterProvider,
  type MetricReader,
} from "@opentelemetry/sdk-metrics";
import { startCountersAtZero } from "./instruments.ts";
import type { Log } from "./log.ts";
import { exportsMetrics, traceExporters } from "./otel-env.ts";

const DRAIN_MS = 600_000;

interface Telemetry {
  serveMetrics: RequestListener;
  stop(): Promise<void>;
}

/** Without the SDK's process detector, which would send the command line and the user's name. */
function describeService(service: string): Resource {
  const own = { "service.name": `penstock-${service}`, "host.name": hostname(), "process.pid": process.pid };
  return defaultResource()
    .merge(resourceFromAttributes(own))
    .merge(detectResources({ detectors: [serviceInstanceIdDetector, envDetector] }));
}

/** A cumulative reader repeats a gauge's last value for ever, also when its callback no longer observes one. */
function forgetUnobservedGauges(reader: MetricReader): MetricReader {
  const usual = reader.selectAggregationTemporality.bind(reader);
  reader.selectAggregationTemporality = (type) =>
    type === InstrumentType.OBSERVABLE_GAUGE ? AggregationTemporality.DELTA : usual(type);
  return reader;
}

/** Scrapes that overlap share one collection. Of two at once, the first would take the gauges of both. */
class SharingExporter extends PrometheusExporter {
  #collecting: Promise<CollectionResult> | undefined;

  override collect(): Promise<CollectionResult> {
    this.#collecting ??= super.collect().finally(() => {
      this.#collecting = undefined;
    });
    return this.#collecting;
  }
}

/** By default the SDK says nothing when it drops spans or cannot reach the collector. */
function logComplaints(log: Log): void {
  const say = (message: string): void =>
    log.warn({ detail: message.slice(0, 300) }, "OpenTelemetry complains");
  diag.setLogger({ error: say, warn: say, info: say, debug: say, verbose: say }, DiagLogLevel.WARN);
}

/** The exporters are slow to load, and left to themselves would send to localhost: they are loaded only if asked for. */
export async function startTelemetry(service: string, log: Log): Promise<Telemetry> {
  if (!process.env.OTEL_LOG_LEVEL) logComplaints(log);
  const resource = describeService(service);
  const prometheus = new SharingExporter({ preventServerStart: true, withoutScopeInfo: true });
  const readers: MetricReader[] = [prometheus];
  if (exportsMetrics(process.env)) {
    readers.push((await import("./otlp-metrics.ts")).otlpMetricReader(process.env));
    // What one reader collects is kept for the other, without bound if /metrics is never scraped.
    setInterval(() => void prometheus.collect().catch(() => {}), DRAIN_MS).unref();
  }
  const meters = new MeterProvider({ resource, readers: readers.map(forgetUnobservedGauges) });
  metrics.setGlobalMeterProvider(meters);
  startCountersAtZero();
  const exporters = traceExporters(process.env);
  const traces =
    exporters.length > 0
      ? (await import("./trace-export.ts")).startTraceExport(resource, exporters)
      : undefined;

  return {
    serveMetrics: (request, response) => prometheus.getMetricsRequestHandler(request, response),
    async stop() {
      await Promise.all([traces?.shutdown(), meters.shutdown()]);
    },
  };
}
