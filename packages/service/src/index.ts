export { ConfigError, DatabaseEnv, port, positive, readEnv, ServiceEnv } from "./config.ts";
export { counter, histogram, meter, type Recorder } from "./instruments.ts";
export { isTracing, itemContext, markFailed, startItemSpan, traceIdOf, tracer } from "./item-trace.ts";
export { listen } from "./listen.ts";
export type { Log } from "./log.ts";
export { runService, type Service, type Started } from "./run-service.ts";
export { comesTrue, type Duty, pause, repeat, together, within } from "./timing.ts";
