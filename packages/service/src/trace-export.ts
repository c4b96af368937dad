import type { Resource } from "@opentelemetry/resources";
import { NodeSDK } from "@opentelemetry/sdk-node";
import { exportItemTraces } from "./item-trace.ts";

/** The SDK's own queue holds 2,048 spans, and an import ends a thousand at a time. It takes these only from the environment. */
const BATCHING = {
  OTEL_BSP_MAX_QUEUE_SIZE: "50000",
  OTEL_BSP_MAX_EXPORT_BATCH_SIZE: "2048",
  OTEL_BSP_SCHEDULE_DELAY: "1000",
};

export function startTraceExport(resource: Resource, exporters: string[]): { shutdown(): Promise<void> } {
  for (const [name, value] of Object.entries(BATCHING)) process.env[name] ||= value;
  process.env.OTEL_TRACES_EXPORTER = exporters.join();
  const sdk = new NodeSDK({
    resource,
    autoDetectResources: false,
    idGenerator: exportItemTraces(),
    metricReaders: [],
    logRecordProcessors: [],
  });
  sdk.start();
  return sdk;
}
