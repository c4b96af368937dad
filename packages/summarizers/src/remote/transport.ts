import type { IncomingHttpHeaders } from "node:http";
import { Agent, type Dispatcher } from "undici";

/** Far above any summary, and low enough that a wrong base URL cannot fill the memory. */
const MAX_REPLY_BYTES = 8 * 1024 * 1024;

const EMPTY_REPLY = new Response(null, { status: 204 });
const utf8 = new TextDecoder();

export type Interruption =
  { cause: "timeout" | "aborted" | "oversize" } | { cause: "network"; code: unknown };

/** One request and what came of it, which decides what may have been billed. */
export interface Exchange {
  readonly signal: AbortSignal;
  /** The request reached an open connection, so the provider may have worked on it. */
  sent: boolean;
  /** Zero until the headers arrive. */
  status: number;
  headers: IncomingHttpHeaders;
  body: string;
  interruption: Interruption | undefined;
}

/** Given to an SDK as one request's `fetchOptions`, which it hands on to `fetch`. */
export interface ExchangeInit {
  redirect: "manual";
  exchange: Exchange;
}

export interface Transport {
  fetch(url: string | URL | Request, init?: RequestInit): Promise<Response>;
  close(): Promise<void>;
}

export function openExchange(signal: AbortSignal): Exchange {
  return { signal, sent: false, status: 0, headers: {}, body: "", interruption: undefined };
}

function run(
  agent: Agent,
  request: Dispatcher.DispatchOptions,
  exchange: Exchange,
  ms: number,
): Promise<void> {
  return new Promise((resolve) => {
    const chunks: Buffer[] = [];
    let bytes = 0;
    let controller: Dispatcher.DispatchController | undefined;
    let ended = false;
    const end = (interruption?: Interruption): void => {
      if (ended) return;
      ended = true;
      clearTimeout(deadline);
      exchange.signal.removeEventListener("abort", onAbort);
      exchange.interruption = interruption;
      if (interruption) controller?.abort(new Error(interruption.cause));
      else exchange.body = utf8.decode(Buffer.concat(chunks));
      resolve();
    };
    const onAbort = (): void =>
      end({ cause: exchange.signal.reason?.name === "TimeoutError" ? "timeout" : "aborted" });
    const deadline = setTimeout(end, ms, { cause: "timeout" });
    if (exchange.signal.aborted) return onAbort();
    exchange.signal.addEventListener("abort", onAbort);
    agent.dispatch(request, {
      onRequestStart(started) {
        // The connection came too late. The call is on record as never sent, so it must not be.
        if (ended) return started.abort(new Error("abandoned"));
        controller = started;
        exchange.sent = true;
      },
      onResponseStart(_, status, headers) {
        if (status < 200) return;
        exchange.status = status;
        exchange.headers = headers;
      },
      onResponseData(_, chunk) {
        chunks.push(chunk);
        bytes += chunk.length;
        if (bytes > MAX_REPLY_BYTES) end({ cause: "oversize" });
      },
      onResponseEnd: () => end(),
      onResponseError: (_, error: NodeJS.ErrnoException) => end({ cause: "network", code: error.code }),
    });
  });
}

/**
 * The `fetch` that the SDKs are given. It writes the reply into the exchange and shows the SDK an empty one:
 * an SDK cannot say whether a failed request was sent, and drops error bodies that are not in its maker's
 * shape. It follows no redirect, which would be a second request and could take the key to another host.
 */
export function createTransport(timeoutMs: number): Transport {
  const agent = new Agent({ headersTimeout: 0, bodyTimeout: 0 });
  return {
    async fetch(url, init) {
      const { exchange, headers, body } = init as ExchangeInit & { headers: Headers; body: string };
      const { origin, pathname, search } = new URL(String(url));
      const request = { method: "POST", origin, path: pathname + search, headers, body };
      await run(agent, request, exchange, timeoutMs);
      return EMPTY_REPLY;
    },
    close: () => agent.destroy(),
  };
}
