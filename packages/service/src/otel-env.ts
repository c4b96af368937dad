type Signal = "TRACES" | "METRICS";

function exportersOf(env: NodeJS.ProcessEnv, signal: Signal): string[] {
  if (env.OTEL_SDK_DISABLED?.trim().toLowerCase() === "true") return [];
  const named = (env[`OTEL_${signal}_EXPORTER`] || "otlp").split(",").map((name) => name.trim());
  return named.includes("none") ? [] : named;
}

function hasOtlpEndpoint(env: NodeJS.ProcessEnv, signal: Signal): boolean {
  return Boolean(
    env[`OTEL_EXPORTER_OTLP_${signal}_ENDPOINT`]?.trim() || env.OTEL_EXPORTER_OTLP_ENDPOINT?.trim(),
  );
}

/** The trace exporters that the environment names and gives somewhere to send to. */
export function traceExporters(env: NodeJS.ProcessEnv): string[] {
  const usable: Record<string, unknown> = {
    otlp: hasOtlpEndpoint(env, "TRACES"),
    zipkin: env.OTEL_EXPORTER_ZIPKIN_ENDPOINT,
    console: true,
  };
  return exportersOf(env, "TRACES").filter((name) => usable[name]);
}

export function exportsMetrics(env: NodeJS.ProcessEnv): boolean {
  return exportersOf(env, "METRICS").includes("otlp") && hasOtlpEndpoint(env, "METRICS");
}
