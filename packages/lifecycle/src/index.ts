export { traceRescue } from "./attempt-trace.ts";
export { type Backend, openBackend } from "./backend.ts";
export type { Handled, Handler, RunningAttempt } from "./handler.ts";
export { countEnd, countItems, variantLabel } from "./item-metrics.ts";
export { traceCreation } from "./messaging-spans.ts";
export { decide, INTERRUPTED, type Outcome, RetryEnv } from "./outcome.ts";
export { startWorker } from "./worker.ts";
