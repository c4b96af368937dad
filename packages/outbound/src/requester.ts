import type { Dispatcher } from "undici";
import type { AllowedRanges } from "./addresses.ts";
import { createGuardedAgent, failedOnUsedConnection } from "./guarded-agent.ts";
import type { Answer } from "./headers.ts";

const HEADERS = {
  "user-agent": "Mozilla/5.0 (compatible; Penstock)",
  // WebP and AVIF are not named, or a CDN would send a lossy copy. The wildcard still accepts such originals.
  accept: "image/jpeg,image/png,image/gif,image/tiff,image/svg+xml,*/*;q=0.1",
  "accept-encoding": "identity",
};

interface Requester {
  get(url: URL, headers: Record<string, string>, signal: AbortSignal): Promise<Answer>;
  close(): Promise<void>;
}

/** Sends GETs through the address guard, following no redirects. Once connected, only `signal` ends one. */
export function createRequester(allowed: AllowedRanges): Requester {
  const keptAlive = createGuardedAgent(allowed);
  // A host that has dropped one idle connection has usually dropped them all, so a second try opens a new one.
  const singleUse = createGuardedAgent(allowed);

  return {
    async get(url, headers, signal) {
      const request: Dispatcher.RequestOptions = {
        method: "GET",
        origin: url.origin,
        path: url.pathname + url.search,
        headers: { ...HEADERS, ...headers },
        signal,
        headersTimeout: 0,
        bodyTimeout: 0,
      };
      try {
        return await keptAlive.request(request);
      } catch (error) {
        if (signal.aborted || !failedOnUsedConnection(error)) throw error;
        return singleUse.request({ ...request, reset: true });
      }
    },
    async close() {
      await Promise.all([keptAlive.destroy(), singleUse.destroy()]);
    },
  };
}
