import { trace } from "@opentelemetry/api";
import { type Logger, type LoggerOptions, pino } from "pino";
import { gatherLines } from "./log-output.ts";

export type Log = Logger;

/** JSON.parse and Postgres' data exceptions (class 22) quote their input, which may be a document. */
function quotesInput(error: Error & { code?: unknown }): boolean {
  return error instanceof SyntaxError || /^22...$/.test(String(error.code));
}

/** An error by its allowed fields: others, such as Postgres' `detail`, hold users' data. */
function describeError(error: unknown): Record<string, unknown> {
  if (!(error instanceof Error)) return { type: typeof error };
  return {
    type: error.constructor.name,
    code: "code" in error ? error.code : undefined,
    message: quotesInput(error) ? undefined : error.message,
    stack: error.stack?.slice(error.stack.indexOf(error.message) + error.message.length).trim(),
  };
}

export function createLog(service: string): Log {
  const options: LoggerOptions = {
    base: { service, pid: process.pid },
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
    serializers: { err: describeError },
    mixin: () => {
      const span = trace.getActiveSpan()?.spanContext();
      return span ? { traceId: span.traceId, spanId: span.spanId } : {};
    },
  };
  return pino(options, gatherLines());
}
