import type { MockProtocol, MockProviderOptions } from "./types.ts";

const OPTION_OF = {
  requests: "requestsPerMinute",
  tokens: "tokensPerMinute",
  "input-tokens": "inputTokensPerMinute",
  "output-tokens": "outputTokensPerMinute",
} as const;

type Demand = Record<keyof typeof OPTION_OF, number>;

interface Allowances {
  /** Takes the demand and returns 0, or takes nothing and returns the milliseconds until it would fit. */
  take(demand: Demand): number;
  headers(protocol: MockProtocol): Record<string, string>;
}

interface Bucket {
  name: keyof Demand;
  perMinute: number;
  /** What has been taken and not yet refilled. */
  used: number;
  at: number;
}

function duration(ms: number): string {
  if (ms < 1000) return `${Math.ceil(ms)}ms`;
  const minutes = Math.floor(ms / 60_000);
  return `${minutes ? `${minutes}m` : ""}${Math.ceil(ms % 60_000) / 1000}s`;
}

/** Continuously refilled buckets, which follow `options` as it changes. */
export function createAllowances(options: MockProviderOptions): Allowances {
  const names = Object.keys(OPTION_OF) as (keyof Demand)[];
  const buckets = names.map((name): Bucket => ({ name, perMinute: 0, used: 0, at: 0 }));
  const refilled = (): Bucket[] => {
    const now = performance.now();
    for (const bucket of buckets) {
      bucket.used = Math.max(0, bucket.used - ((now - bucket.at) * bucket.perMinute) / 60_000);
      bucket.at = now;
      bucket.perMinute = options[OPTION_OF[bucket.name]] ?? 0;
    }
    return buckets.filter((bucket) => bucket.perMinute > 0);
  };
  return {
    take(demand) {
      const limited = refilled();
      const waits = limited.map(({ name, perMinute, used }) => {
        // A demand larger than the bucket passes when the bucket is full, and leaves a debt.
        const capacity = Math.max((perMinute * (options.burstSeconds ?? 60)) / 60, demand[name]);
        return ((used + demand[name] - capacity) / perMinute) * 60_000;
      });
      const wait = Math.ceil(Math.max(0, ...waits));
      if (wait === 0) for (const bucket of limited) bucket.used += demand[bucket.name];
      return wait;
    },
    headers(protocol) {
      const headers: Record<string, string> = {};
      for (const { name, perMinute, used } of refilled()) {
        const resetMs = (used / perMinute) * 60_000;
        const fields = {
          limit: String(perMinute),
          // The minute's view, also where a smaller bucket decides.
          remaining: String(Math.max(0, Math.floor(perMinute - used))),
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
