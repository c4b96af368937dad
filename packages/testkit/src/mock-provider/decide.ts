import { randomUUID } from "node:crypto";
import { NO_TOKENS } from "@penstock/contracts";
import { createAllowances } from "./allowances.ts";
import { errorReply, isError, type Reply } from "./errors.ts";
import { countInput, work, workReply } from "./model.ts";
import type {
  BillRecord,
  DetailedBehaviour,
  ErrorBehaviour,
  MockProviderOptions,
  MockRequest,
} from "./types.ts";

export interface Decision {
  behaviour: DetailedBehaviour;
  record: BillRecord;
  headers: Record<string, string>;
  body: unknown;
}

function findRefusal(
  options: MockProviderOptions,
  request: MockRequest,
  needed: number,
): ErrorBehaviour | undefined {
  const { authorization, "x-api-key": key } = request.headers;
  const given = (request.protocol === "anthropic" && key) || authorization?.replace(/^Bearer /, "");
  if (options.apiKey !== undefined && given !== options.apiKey) return "unauthorized";
  if (
    options.apiVersion &&
    new URLSearchParams(request.url.split("?")[1]).get("api-version") !== options.apiVersion
  )
    return "unknown_model";
  if (options.quotaSpent) return "quota";
  if (needed > (options.contextTokens ?? needed) && !options.truncatesSilently) return "context_exceeded";
  if (needed > (options.tokensPerMinute ?? needed)) return "request_too_large";
  return undefined;
}

function waitHeaders({ protocol }: MockRequest, ms: number | undefined): Record<string, string> {
  if (ms === undefined) return {};
  return {
    "retry-after": String(Math.ceil(ms / 1000)),
    ...(protocol === "openai" && { "retry-after-ms": String(ms) }),
  };
}

/** Decides each request's answer and what it is billed. */
export function createDecider(options: MockProviderOptions): (request: MockRequest) => Decision {
  const allowances = createAllowances(options);
  const seen = new Map<string, number>();

  const admit = (request: MockRequest, input: number): [DetailedBehaviour, limitTokens: number] => {
    const cap = request.maxTokens ?? 0;
    const refusal = findRefusal(options, request, input + cap);
    if (refusal) return [{ is: refusal }, 0];
    const output = request.protocol === "openai" ? cap : work("ok", request, input).tokens.outputTokens;
    const tokens = input + output;
    const wait = allowances.take({ requests: 1, tokens, "input-tokens": input, "output-tokens": output });
    if (wait > 0)
      return [{ is: "rate_limited", ...(options.limitHeaders !== false && { retryAfterMs: wait }) }, 0];
    const nth = (seen.get(request.text) ?? 0) + 1;
    if (options.behave) seen.set(request.text, nth);
    const usual = input > (options.contextTokens ?? input) ? "silent_truncation" : "ok";
    const chosen = options.behave?.(request, nth) ?? usual;
    return [typeof chosen === "string" ? { is: chosen } : chosen, tokens];
  };

  /** Half a context, as Ollama keeps; a quarter of a prompt that would have fitted. */
  const keptOf = (input: number): number =>
    input > (options.contextTokens ?? input)
      ? Math.floor((options.contextTokens ?? 0) / 2) + 2
      : Math.ceil(input / 4);

  return (request) => {
    const { protocol, text } = request;
    const requestId = `req_${randomUUID()}`;
    const input = countInput(request);
    const [behaviour, limitTokens] = admit(request, input);
    const { is } = behaviour;
    let tokens = NO_TOKENS;
    let reply: Reply;
    if (isError(is)) reply = errorReply(is, request, behaviour.insideSuccess);
    else {
      const done = work(is, request, is === "silent_truncation" ? keptOf(input) : input, behaviour);
      if (is !== "free_refusal") tokens = done.tokens;
      reply = workReply(done, request, `msg_${requestId.slice(4)}`);
    }
    const status = behaviour.status ?? reply.status;
    return {
      behaviour,
      record: { requestId, protocol, status, tokens, limitTokens, behaviour: is, text, at: Date.now() },
      body: behaviour.body ?? reply.body,
      headers: {
        "content-type": "application/json",
        [protocol === "openai" ? "x-request-id" : "request-id"]: requestId,
        ...(options.limitHeaders !== false && allowances.headers(protocol)),
        ...waitHeaders(request, behaviour.retryAfterMs),
        ...behaviour.headers,
      },
    };
  };
}
