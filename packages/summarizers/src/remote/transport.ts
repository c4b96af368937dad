import type { IncomingHttpHeaders } from "node:http";
import type { Dispatcher } from "undici";
import { ABANDONED, MALFORMED, setback, type Verdict } from "../answer.ts";

/** Far above any summary, and low enough that a wrong base URL cannot fill the memory. */
const MAX_REPLY_BYTES = 8 * 1024 * 1024;

const utf8 = new TextDecoder();

/** What came of one request. It decides what the provider may have billed. */
export interface Exchange {
  /** The request reached an open connection, so the provider may have worked on it. */
  sent: boolean;
  /** Zero if no headers arrived. */
  status: number;
  headers: IncomingHttpHeaders;
  body: string;
  /** Set if the reply did not arrive whole. */
  interruption?: Verdict | undefined;
}

/**
 * Sends a request that an SDK has built, and never rejects. It follows no redirect, which could take the key
 * to another host. An SDK's own `create` cannot say whether a failed request was sent, and with a
 * `fetch` that could, a call to the mock provider took about 0.40 ms of CPU in place of 0.25.
 */
export function send(
  agent: Dispatcher,
  { url, req }: { url: string; req: { headers: Headers; body?: unknown } },
  timeoutSeconds: number,
  signal: AbortSignal,
): Promise<Exchange> {
  const { origin, pathname, search } = new URL(url);
  const request = {
    method: "POST",
    origin,
    path: pathname + search,
    headers: req.headers,
    body: String(req.body),
  };
  return new Promise((resolve) => {
    const exchange: Exchange = { sent: false, status: 0, headers: {}, body: "" };
    const chunks: Buffer[] = [];
    let bytes = 0;
    let controller: Dispatcher.DispatchController | undefined;
    let ended = false;
    const end = (interruption?: Verdict): void => {
      if (ended) return;
      ended = true;
      clearTimeout(deadline);
      signal.removeEventListener("abort", onAbort);
      exchange.interruption = interruption;
      if (interruption) controller?.abort(new Error("interrupted"));
      else exchange.body = utf8.decode(Buffer.concat(chunks));
      resolve(exchange);
    };
    const onTimeout = (): void =>
      end(
        setback("unavailable", "provider_timeout", `The provider did not answer within ${timeoutSeconds} s.`),
      );
    const onAbort = (): void => (signal.reason?.name === "TimeoutError" ? onTimeout() : end(ABANDONED));
    const deadline = setTimeout(onTimeout, timeoutSeconds * 1000);
    if (signal.aborted) return onAbort();
    signal.addEventListener("abort", onAbort);
    agent.dispatch(request, {
      onRequestStart(started) {
        // The caller was already told that this request was never sent, so it must not go out now.
        if (ended) return started.abort(new Error("abandoned"));
        controller = started;
        exchange.sent = true;
      },
      onResponseStart(_, status, headers) {
        if (status >= 200) Object.assign(exchange, { status, headers });
      },
      onResponseData(_, chunk) {
        chunks.push(chunk);
        bytes += chunk.length;
        if (bytes > MAX_REPLY_BYTES) end(MALFORMED);
      },
      onResponseEnd: () => end(),
      onResponseError(_, { code = "" }: NodeJS.ErrnoException) {
        const what = exchange.sent
          ? "The connection to the provider broke"
          : "The provider could not be reached";
        end(
          setback(
            "unavailable",
            "provider_unavailable",
            /^[A-Z_]{1,60}$/.test(code) ? `${what} (${code}).` : `${what}.`,
          ),
        );
      },
    });
  });
}
