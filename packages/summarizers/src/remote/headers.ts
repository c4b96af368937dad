import type { IncomingHttpHeaders } from "node:http";
import type { LimitReading, LimitReadings } from "../answer.ts";

const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
const DAY_MS = 86_400_000;

const ALLOWANCES = [
  ["requests", "requests"],
  ["tokens", "tokens"],
  ["inputTokens", "input-tokens"],
  ["outputTokens", "output-tokens"],
] as const;

function first(headers: IncomingHttpHeaders, name: string): string | undefined {
  const value = headers[name];
  return Array.isArray(value) ? value[0] : value;
}

function toNumber(value: string | undefined): number | undefined {
  return value && /^\d{1,15}(\.\d+)?$/.test(value) ? Number(value) : undefined;
}

/** Seconds, a duration such as `6m0s`, or a date. */
function toWaitMs(value: string | undefined): number | undefined {
  if (!value) return undefined;
  const seconds = toNumber(value);
  let ms = 0;
  if (seconds !== undefined) ms = seconds * 1000;
  else if (/^(\d+(\.\d+)?(ms|[smhd]))+$/.test(value)) {
    for (const [, amount, unit = ""] of value.matchAll(/([\d.]+)(ms|[smhd])/g)) {
      ms += Number(amount) * (UNIT_MS[unit] ?? 0);
    }
  } else ms = /\d:\d\d/.test(value) ? Date.parse(value) - Date.now() : Number.NaN;
  return Number.isNaN(ms) ? undefined : withinADay(ms);
}

function withinADay(ms: number): number {
  return Math.min(Math.max(0, Math.ceil(ms)), DAY_MS);
}

export function readRetryAfter(headers: IncomingHttpHeaders): number | undefined {
  const ms = toNumber(first(headers, "retry-after-ms"));
  return ms === undefined ? toWaitMs(first(headers, "retry-after")) : withinADay(ms);
}

function readLimit(headers: IncomingHttpHeaders, name: string): LimitReading | undefined {
  const field = (part: string): string | undefined =>
    first(headers, `x-ratelimit-${part}-${name}`) ?? first(headers, `anthropic-ratelimit-${name}-${part}`);
  const limit = toNumber(field("limit"));
  if (!limit) return undefined;
  const remaining = toNumber(field("remaining"));
  return remaining === undefined ? undefined : { limit, remaining, resetMs: toWaitMs(field("reset")) };
}

/**
 * Groq reports its requests per day under the names that others use for a minute. Behind a gateway that drops
 * Groq's own header, the pace shows it: at the pace of the reset, the whole limit would take a day to refill.
 */
function isDaily(headers: IncomingHttpHeaders, { limit, remaining, resetMs = 0 }: LimitReading): boolean {
  const refillMs = (resetMs * limit) / (limit - remaining);
  return "x-groq-region" in headers || Math.abs(refillMs - DAY_MS) < DAY_MS / 10;
}

/** Either provider's headers are read, since a gateway may speak one protocol and pass on the other's. */
export function readLimits(headers: IncomingHttpHeaders): LimitReadings {
  const limits: LimitReadings = {};
  for (const [allowance, name] of ALLOWANCES) {
    const reading = readLimit(headers, name);
    // A daily limit sets no pace for the minute. Once it is spent, the 429 says how long to wait.
    if (reading && !(allowance === "requests" && isDaily(headers, reading))) limits[allowance] = reading;
  }
  return limits;
}

export function readRequestId(headers: IncomingHttpHeaders): string | undefined {
  return first(headers, "x-request-id") ?? first(headers, "request-id");
}
