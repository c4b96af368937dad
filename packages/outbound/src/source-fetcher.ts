import { describeBytes } from "@penstock/contracts";
import type { Dispatcher } from "undici";
import type { AllowedRanges } from "./addresses.ts";
import { type Fetched, rejected, retry, type Validators } from "./fetched.ts";
import { createGuardedAgent } from "./guarded-agent.ts";
import { type Answer, header } from "./headers.ts";
import { isDroppedConnection, judgeError } from "./network-errors.ts";
import { discardBody, readBody } from "./read-body.ts";
import { judgeStatus } from "./refusals.ts";
import { basicAuthorization, parseLocation, parseSourceUrl } from "./source-url.ts";
import { conditionsFor, NO_VALIDATORS, validatorsOf } from "./validators.ts";

const MAX_REDIRECTS = 5;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);

const HEADERS = {
  "user-agent": "Mozilla/5.0 (compatible; Penstock)",
  // A CDN that sees WebP or AVIF named sends a lossy copy in place of the original. The wildcard admits originals.
  accept: "image/jpeg,image/png,image/gif,image/tiff,image/svg+xml,image/*;q=0.8,*/*;q=0.1",
  "accept-encoding": "identity",
};

export interface SourceFetcher {
  /** Throws only the reason of `signal`. */
  fetch(request: { url: string; validators?: Validators; signal: AbortSignal }): Promise<Fetched>;
  close(): Promise<void>;
}

export function createSourceFetcher(options: {
  allowed: AllowedRanges;
  maxBytes: number;
  timeoutMs: number;
}): SourceFetcher {
  const { allowed, maxBytes, timeoutMs } = options;
  const agent = createGuardedAgent(allowed);

  async function follow(source: URL, validators: Validators, signal: AbortSignal): Promise<Fetched> {
    const credentials = new Map<string, string>();
    let url = source;
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      const authorization = basicAuthorization(url) ?? credentials.get(url.origin);
      if (authorization) credentials.set(url.origin, authorization);
      // Validators describe one URL's file, and a redirect may lead to another one next time.
      const conditions = redirects === 0 ? conditionsFor(validators) : {};
      let answer: Answer | undefined;
      try {
        answer = await get(agent, url, { ...conditions, ...(authorization && { authorization }) }, signal);
        const status = answer.statusCode;
        if (status === 304 && Object.keys(conditions).length > 0) return { status: "unchanged" };
        if (status === 200 || status === 203) {
          const bytes = await readBody(answer, maxBytes);
          if (!bytes) return tooLarge(maxBytes);
          return {
            status: "fetched",
            bytes,
            validators: redirects === 0 ? validatorsOf(answer) : NO_VALIDATORS,
          };
        }
        const location = REDIRECTS.has(status) && header(answer, "location");
        if (!location) return judgeStatus(answer, url.host);
        const next = parseLocation(location, url);
        if (!next)
          return rejected("invalid_url", `${url.host} redirects to something that is no http or https URL.`);
        url = next;
      } catch (error) {
        return judgeError(error, url.host);
      } finally {
        if (answer) discardBody(answer);
      }
    }
    return rejected("too_many_redirects", `${source.host} redirects more than ${MAX_REDIRECTS} times.`);
  }

  return {
    async fetch({ url, validators = NO_VALIDATORS, signal }) {
      signal.throwIfAborted();
      const source = parseSourceUrl(url);
      if (!source) return rejected("invalid_url", "The source is not a valid http or https URL.");
      const fetched = await withDeadline(timeoutMs, signal, (stop) => follow(source, validators, stop));
      signal.throwIfAborted();
      return (
        fetched ??
        retry("source_timeout", `${source.host} did not send the image within ${timeoutMs / 1000} s.`)
      );
    },
    close: () => agent.destroy(),
  };
}

function tooLarge(maxBytes: number): Fetched {
  return rejected(
    "source_too_large",
    `The file is larger than the limit of ${describeBytes(maxBytes)} (PENSTOCK_MAX_IMAGE_BYTES).`,
  );
}

async function get(
  agent: Dispatcher,
  url: URL,
  headers: Record<string, string>,
  signal: AbortSignal,
): Promise<Answer> {
  const send = (): Promise<Answer> =>
    agent.request({
      method: "GET",
      origin: url.origin,
      path: url.pathname + url.search,
      headers: { ...HEADERS, ...headers },
      signal,
      headersTimeout: 0,
      bodyTimeout: 0,
    });
  try {
    return await send();
  } catch (error) {
    if (!isDroppedConnection(error)) throw error;
    return send();
  }
}

/** Undefined once the time is up or `signal` aborts. It does not wait for `work`: undici ignores an abort while it connects. */
async function withDeadline<T>(
  timeoutMs: number,
  signal: AbortSignal,
  work: (stop: AbortSignal) => Promise<T>,
): Promise<T | undefined> {
  const controller = new AbortController();
  const stop = (): void => controller.abort();
  const stopped = new Promise<undefined>((resolve) => {
    controller.signal.addEventListener("abort", () => resolve(undefined));
  });
  const timer = setTimeout(stop, timeoutMs);
  signal.addEventListener("abort", stop);
  try {
    return await Promise.race([stopped, work(controller.signal)]);
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", stop);
  }
}
