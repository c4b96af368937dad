import { describeBytes } from "@penstock/contracts";
import pTimeout from "p-timeout";
import type { AllowedRanges } from "./addresses.ts";
import { startDeadline } from "./deadline.ts";
import { type Fetched, rejected, retry, type Validators } from "./fetched.ts";
import { type Answer, header } from "./headers.ts";
import { judgeError } from "./network-errors.ts";
import { discardBody, type MakeRoom, readBody } from "./read-body.ts";
import { judgeStatus } from "./refusals.ts";
import { createRequester } from "./requester.ts";
import { basicAuthorization, parseLocation, parseSourceUrl } from "./source-url.ts";
import { conditionsFor, NO_VALIDATORS, scopeOf, validatorsOf } from "./validators.ts";

const MAX_REDIRECTS = 5;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);

interface SourceRequest {
  url: string;
  validators?: Validators;
  signal: AbortSignal;
  /** The time that reading waits for it does not count towards the deadline. */
  makeRoom?: MakeRoom;
}

export interface SourceFetcher {
  /** Every failure is a value. It throws only when `signal` aborts, with the signal's reason. */
  fetch(request: SourceRequest): Promise<Fetched>;
  close(): Promise<void>;
}

export function createSourceFetcher(options: {
  allowed: AllowedRanges;
  maxBytes: number;
  timeoutMs: number;
}): SourceFetcher {
  const { allowed, maxBytes, timeoutMs } = options;
  const requester = createRequester(allowed);

  async function follow(
    source: URL,
    validators: Validators,
    signal: AbortSignal,
    makeRoom: MakeRoom,
  ): Promise<Fetched> {
    const credentials = new Map<string, string>();
    let url = source;
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      const authorization = basicAuthorization(url) ?? credentials.get(url.origin);
      if (authorization) credentials.set(url.origin, authorization);
      const scope = redirects === 0 ? "" : scopeOf(url);
      const conditions = conditionsFor(validators, scope);
      let answer: Answer | undefined;
      try {
        answer = await requester.get(url, { ...conditions, ...(authorization && { authorization }) }, signal);
        const status = answer.statusCode;
        if (status === 304 && Object.keys(conditions).length > 0) return { status: "unchanged" };
        if (status === 200 || status === 203) {
          const bytes = await readBody(answer, maxBytes, makeRoom);
          if (bytes) return { status: "fetched", bytes, validators: validatorsOf(answer, scope) };
          const limit = `${describeBytes(maxBytes)} (PENSTOCK_MAX_IMAGE_BYTES)`;
          return rejected("source_too_large", `The file is larger than the limit of ${limit}.`);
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
    async fetch({ url, validators = NO_VALIDATORS, signal, makeRoom }) {
      signal.throwIfAborted();
      const source = parseSourceUrl(url);
      if (!source) return rejected("invalid_url", "The source is not a valid http or https URL.");
      const stop = new AbortController();
      const deadline = startDeadline(timeoutMs);
      const following = follow(source, validators, stop.signal, (bytes) => {
        const wait = makeRoom?.(bytes);
        return wait && deadline.pauseFor(wait);
      });
      let fetched: Fetched | undefined;
      try {
        // undici ignores an abort while it connects, so the deadline does not wait for the request to stop.
        fetched = await pTimeout(Promise.race([following, deadline.passed]), {
          milliseconds: Infinity,
          signal,
        });
      } finally {
        deadline.clear();
        if (!fetched) stop.abort();
      }
      return (
        fetched ??
        retry("source_timeout", `${source.host} did not send the image within ${timeoutMs / 1000} s.`)
      );
    },
    close: requester.close,
  };
}
