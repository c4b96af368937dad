import { OTLPMetricExporter as GrpcExporter } from "@opentelemetry/exporter-metrics-otlp-grpc";
import { OTLPMetricExporter as JsonExporter } from "@opentelemetry/exporter-metrics-otlp-http";
import { OTLPMetricExporter as ProtobufExporter } from "@opentelemetry/exporter-metrics-otlp-proto";
import { type MetricReader, PeriodicExportingMetricReader } from "@opentelemetry/sdk-metrics";

/** The SDK would make this reader itself, but only for a meter provider that does not also serve /metrics. */
export function otlpMetricReader(env: NodeJS.ProcessEnv): MetricReader {
  const protocol = (env.OTEL_EXPORTER_OTLP_METRICS_PROTOCOL || env.OTEL_EXPORTER_OTLP_PROTOCOL)?.trim();
  const Exporter =
    protocol === "grpc" ? GrpcExporter : protocol === "http/json" ? JsonExporter : ProtobufExporter;
  const milliseconds = (text: string | undefined, fallback: number): number =>
    Number(text) > 0 ? Number(text) : fallback;
  const exportIntervalMillis = milliseconds(env.OTEL_METRIC_EXPORT_INTERVAL, 60_000);
  return new PeriodicExportingMetricReader({
    exporter: new Exporter(),
    exportIntervalMillis,
    exportTimeoutMillis: Math.min(milliseconds(env.OTEL_METRIC_EXPORT_TIMEOUT, 30_000), exportIntervalMillis),
  });
}
