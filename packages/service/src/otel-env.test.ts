import { expect, test } from "vitest";
import { exportsMetrics, traceExporters } from "./otel-env.ts";

const URL = "http://collector.test:4318";

test.each([
  [{}, [], false],
  [{ OTEL_TRACES_EXPORTER: "otlp,zipkin", OTEL_METRICS_EXPORTER: "otlp" }, [], false],
  [{ OTEL_EXPORTER_OTLP_ENDPOINT: " " }, [], false],
  [{ OTEL_TRACES_EXPORTER: "console, otlp" }, ["console"], false],
  [{ OTEL_EXPORTER_OTLP_ENDPOINT: URL }, ["otlp"], true],
  [{ OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: URL }, ["otlp"], false],
  [{ OTEL_EXPORTER_OTLP_METRICS_ENDPOINT: URL }, [], true],
  [{ OTEL_EXPORTER_OTLP_ENDPOINT: URL, OTEL_METRICS_EXPORTER: "prometheus" }, ["otlp"], false],
  [{ OTEL_EXPORTER_OTLP_ENDPOINT: URL, OTEL_TRACES_EXPORTER: "none" }, [], true],
  [{ OTEL_EXPORTER_OTLP_ENDPOINT: URL, OTEL_SDK_DISABLED: "TRUE" }, [], false],
])("%j exports traces to %j, and metrics: %s", (env, traces, metrics) => {
  expect([traceExporters(env), exportsMetrics(env)]).toEqual([traces, metrics]);
});
