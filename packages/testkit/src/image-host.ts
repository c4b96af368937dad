import { createHash } from "node:crypto";
import { once } from "node:events";
import {
  createServer,
  type IncomingHttpHeaders,
  type OutgoingHttpHeaders,
  type ServerResponse,
} from "node:http";
import { setTimeout } from "node:timers/promises";
import { listenOnLoopback } from "./loopback.ts";

interface HostRequest {
  /** As it was sent, with its query. */
  path: string;
  headers: IncomingHttpHeaders;
  /** Milliseconds since the epoch. */
  at: number;
}

type Answer =
  /** 200 with an ETag, or 304 to a request that has it. */
  | Buffer
  | { status: number; headers?: OutgoingHttpHeaders; body?: Buffer | string }
  | { redirect: string; status?: number }
  | { page: string }
  | { reset: true }
  /** Announces all of these bytes, sends half and closes. */
  | { short: Buffer }
  | { delayMs: number; answer: Answer }
  /** Says nothing until `release()`, and then gives this answer. */
  | { hang: Answer }
  | { raw: (response: ServerResponse) => void };

/** `nthTime` counts the requests for this path and query, from 1. */
type Route = Answer | ((request: HostRequest, nthTime: number) => Answer | Promise<Answer>);

export interface ImageHost {
  /** Without a slash at the end. */
  url: string;
  /** `path` is spelled as on the wire, and without a query it matches any. Returns the full URL. */
  serve(path: string, route: Route): string;
  /** Answers all other paths, in place of 404. */
  fallback(route: Route): void;
  /** Ends every hang, now and from now on. */
  release(): void;
  readonly requests: HostRequest[];
  /** The most requests that were ever unanswered at once. */
  readonly peakConcurrency: number;
  stop(): Promise<void>;
}

const etags = new WeakMap<Buffer, string>();

function sendBytes(bytes: Buffer, response: ServerResponse): void {
  const etag = etags.get(bytes) ?? `"${createHash("sha1").update(bytes).digest("hex")}"`;
  etags.set(bytes, etag);
  if (response.req.headers["if-none-match"] === etag) response.writeHead(304, { etag }).end();
  else response.writeHead(200, { etag, "content-length": bytes.length }).end(bytes);
}

async function send(answer: Answer, response: ServerResponse, released: Promise<unknown>): Promise<void> {
  if (Buffer.isBuffer(answer)) sendBytes(answer, response);
  else if ("redirect" in answer)
    response.writeHead(answer.status ?? 302, { location: answer.redirect }).end();
  else if ("status" in answer) response.writeHead(answer.status, answer.headers).end(answer.body);
  else if ("reset" in answer) response.socket?.resetAndDestroy();
  else if ("raw" in answer) answer.raw(response);
  else if ("page" in answer) {
    response.writeHead(200, { "content-type": "text/html; charset=utf-8" });
    response.end(`<!DOCTYPE html>\n<html><body>${answer.page}</body></html>`);
  } else if ("short" in answer) {
    response.writeHead(200, { "content-length": answer.short.length });
    response.write(answer.short.subarray(0, answer.short.length >> 1), () => response.destroy());
  } else if ("hang" in answer) {
    await released;
    await send(answer.hang, response, released);
  } else {
    await setTimeout(answer.delayMs, undefined, { ref: false });
    await send(answer.answer, response, released);
  }
}

/** A shop's image server on loopback, which can misbehave in the ways that real ones do. */
export async function startImageHost(): Promise<ImageHost> {
  const routes = new Map<string, Route>();
  const times = new Map<string, number>();
  const requests: HostRequest[] = [];
  const gate = new EventTarget();
  const released = once(gate, "release");
  let fallback: Route = { status: 404 };
  let open = 0;
  let peak = 0;

  const server = createServer(async ({ url: path = "/", headers }, response) => {
    peak = Math.max(peak, ++open);
    response.once("close", () => open--);
    const request = { path, headers, at: Date.now() };
    requests.push(request);
    const nthTime = (times.get(path) ?? 0) + 1;
    times.set(path, nthTime);
    const route = routes.get(path) ?? routes.get(path.replace(/\?.*/, "")) ?? fallback;
    await send(typeof route === "function" ? await route(request, nthTime) : route, response, released);
  });
  const address = await listenOnLoopback(server);
  const url = `http://${address}`;

  return {
    url,
    requests,
    get peakConcurrency() {
      return peak;
    },
    serve(path, route) {
      routes.set(path, route);
      return url + path;
    },
    fallback(route) {
      fallback = route;
    },
    release: () => void gate.dispatchEvent(new Event("release")),
    stop: () => new Promise((resolve) => server.close(() => resolve()).closeAllConnections()),
  };
}
