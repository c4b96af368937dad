import type { MockProtocol, MockProviderOptions } from "./types.ts";

const MINUTE_MS = 60_000;

/** Of two limits with one name, the later is reported in the headers. */
const LIMITS = [
  { name: "requests", option: "requestsPerMinute", periodMs: MINUTE_MS },
  { name: "requests", option: "requestsPerDay", periodMs: 1440 * MINUTE_MS },
  { name: "tokens", option: "tokensPerMinute", periodMs: MINUTE_MS },
  { name: "input-tokens", option: "inputTokensPerMinute", periodMs: MINUTE_MS },
  { name: "output-tokens", option: "outputTokensPerMinute", periodMs: MINUTE_MS },
] as const;

type Limit = (typeof LIMITS)[number];
type Demand = Record<Limit["name"], number>;

interface Allowances {
  /** Takes the demand and returns 0, or takes nothing and returns the milliseconds until it would fit. */
  take(demand: Demand): number;
  headers(protocol: MockProtocol): Record<string, string>;
}

type Bucket = Limit & {
  perPeriod: number;
  /** What has been taken and not yet refilled. */
  used: number;
  at: number;
};

function duration(ms: number): string {
  if (ms < 1000) return `${Math.ceil(ms)}ms`;
  const minutes = Math.floor(ms / 60_000);
  return `${minutes ? `${minutes}m` : ""}${Math.ceil(ms % 60_000) / 1000}s`;
}

/** Continuously refilled buckets, which follow `options` as it changes. */
export function createAllowances(options: MockProviderOptions): Allowances {
  const buckets = LIMITS.map((limit): Bucket => ({ ...limit, perPeriod: 0, used: 0, at: 0 }));
  const refilled = (): Bucket[] => {
    const now = performance.now();
    for (const bucket of buckets) {
      bucket.used = Math.max(0, bucket.used - ((now - bucket.at) * bucket.perPeriod) / bucket.periodMs);
      bucket.at = now;
      bucket.perPeriod = options[bucket.option] ?? 0;
    }
    return buckets.filter((bucket) => bucket.perPeriod > 0);
  };
  return {
    take(demand) {
      const limited = refilled();
      const waits = limited.map(({ name, perPeriod, used, periodMs }) => {
        // A demand larger than the bucket passes when the bucket is full, and leaves a debt.
        const capacity = Math.max((perPeriod * (options.burstSeconds ?? 60)) / 60, demand[name]);
        return ((used + demand[name] - capacity) / perPeriod) * periodMs;
      });
      const wait = Math.ceil(Math.max(0, ...waits));
      if (wait === 0) for (const bucket of limited) bucket.used += demand[bucket.name];
      return wait;
    },
    headers(protocol) {
      const headers: Record<string, string> = {};
      for (const { name, perPeriod, used, periodMs } of refilled()) {
        const resetMs = (used / perPeriod) * periodMs;
        const fields = {
          limit: String(perPeriod),
          // The whole period's view, also where a smaller bucket decides.
          remaining: String(Math.max(0, Math.floor(perPeriod - used))),
          reset: protocol === "openai" ? duration(resetMs) : new Date(Date.now() + resetMs).toISOString(),
        };
        for (const [field, value] of Object.entries(fields)) {
          headers[
            protocol === "openai" ? `x-ratelimit-${field}-${name}` : `anthropic-ratelimit-${name}-${field}`
          ] = value;
        }
      }
      return headers;
    },
  };
}
