import type { TENANT_HEADER } from "@penstock/contracts";
import { type Answer, PenstockError, readProblem, unexpectedAnswer, unreachable } from "./errors.ts";

export interface ClientOptions {
  /** Ingest's address, such as `https://penstock.example.com`. */
  url: string;
  /** A tenant's key, or the admin key. */
  key: string;
  /** The tenant that the admin key acts for. */
  tenant?: string | undefined;
  /** Ends every call, and every pause between two tries. */
  signal?: AbortSignal | undefined;
  /** How long a call is tried again while the server is away. Default: 60 s. */
  retryMs?: number | undefined;
  /** `retryMs` until the server first answers, since a wrong address is then likelier than a restart. Default: 3 s. */
  firstContactMs?: number | undefined;
  fetch?: Fetch | undefined;
}

export type Fetch = (
  url: string,
  init: Omit<RequestInit, "headers"> & { headers: Record<string, string> },
) => Promise<Answer>;

/** A body that can be sent again. For a file in Node, use `fs.openAsBlob`. */
export type Body = Blob | Uint8Array | string;

export type Query = Record<string, string | number | boolean | undefined>;

export interface Request {
  method?: "GET" | "HEAD" | "POST" | "PUT" | "PATCH" | "DELETE";
  path: string;
  query?: Query;
  headers?: Record<string, string>;
  json?: unknown;
  body?: Body;
  /** For one try. */
  timeoutMs?: number;
  signal?: AbortSignal | undefined;
}

export interface Transport {
  /** `read` is part of each try, so a body that breaks off while it reads is asked for again. */
  send<T>(request: Request, read: (response: Answer) => Promise<T>): Promise<T>;
  json<T>(request: Request): Promise<T>;
}

const TENANT: typeof TENANT_HEADER = "Penstock-Tenant";
const TEMPORARY_STATUSES = [0, 502, 503, 504];
const FIRST_PAUSE_MS = 50;
const LONGEST_PAUSE_MS = 2000;

/** A damaged output stays so if its source has gone, so the caller is told at once. */
const isTemporary = ({ status, code }: PenstockError): boolean =>
  TEMPORARY_STATUSES.includes(status) && code !== "output_damaged";

function pause(ms: number, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", end);
      resolve();
    };
    const timer = setTimeout(end, ms);
    signal?.addEventListener("abort", end);
  });
}

function search(query: Query = {}): string {
  const pairs = Object.entries(query).filter(([, value]) => value !== undefined);
  const text = new URLSearchParams(pairs.map(([name, value]): [string, string] => [name, String(value)]));
  return pairs.length > 0 ? `?${text}` : "";
}

export function createTransport(options: ClientOptions): Transport {
  const { key, tenant, retryMs = 60_000, firstContactMs = 3000, fetch = globalThis.fetch } = options;
  const url = options.url.replace(/\/+$/, "");
  let answered = false;

  async function tryOnce<T>(request: Request, read: (response: Answer) => Promise<T>): Promise<T> {
    const { method = "GET", path, query, json, timeoutMs } = request;
    const signals = [options.signal, request.signal, timeoutMs ? AbortSignal.timeout(timeoutMs) : undefined];
    const given = signals.filter((signal) => signal !== undefined);
    const response = await fetch(url + path + search(query), {
      method,
      headers: {
        authorization: `Bearer ${key}`,
        ...(tenant && { [TENANT]: tenant }),
        ...(json !== undefined && { "content-type": "application/json" }),
        ...request.headers,
      },
      body: json === undefined ? (request.body as RequestInit["body"]) : JSON.stringify(json),
      signal: given.length > 1 ? AbortSignal.any(given) : given[0],
      // The API never redirects, and without these two options fetch keeps a copy of every body in memory.
      redirect: "error",
      window: null,
    });
    answered = true;
    if (!response.ok) throw await readProblem(url, response);
    return read(response);
  }

  async function send<T>(request: Request, read: (response: Answer) => Promise<T>): Promise<T> {
    let firstFailure: number | undefined;
    for (let ceiling = FIRST_PAUSE_MS; ; ceiling = Math.min(2 * ceiling, LONGEST_PAUSE_MS)) {
      const started = Date.now();
      try {
        return await tryOnce(request, read);
      } catch (thrown) {
        options.signal?.throwIfAborted();
        request.signal?.throwIfAborted();
        const error = thrown instanceof PenstockError ? thrown : unreachable(url, thrown);
        firstFailure ??= answered ? Date.now() : started;
        const left = firstFailure + (answered ? retryMs : firstContactMs) - Date.now();
        if (!isTemporary(error) || left <= 0) throw error;
        const backoff = ceiling * (0.5 + Math.random() / 2);
        const delay = Math.max(backoff, 1000 * (error.retryAfterSeconds ?? 0));
        await pause(Math.min(delay, left), request.signal ?? options.signal);
      }
    }
  }

  async function readJson<T>(response: Answer): Promise<T> {
    const text = await response.text();
    try {
      return JSON.parse(text);
    } catch {
      throw unexpectedAnswer(url, response);
    }
  }

  return { send, json: <T>(request: Request) => send(request, readJson<T>) };
}

/** A template tag for paths. It escapes each value, so that the value stays one segment. */
export function route(parts: TemplateStringsArray, ...values: string[]): string {
  return String.raw(parts, ...values.map(encodeURIComponent));
}
