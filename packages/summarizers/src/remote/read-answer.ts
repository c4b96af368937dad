import { NO_TOKENS, type Profile, type Tokens, totalTokens } from "@penstock/contracts";
import * as z from "zod";
import { type Answer, MALFORMED } from "../answer.ts";
import { estimateTokens } from "../estimate.ts";
import { estimateInput, type Prompt, worstCase } from "../prompt.ts";
import { readLimits, readRequestId, readRetryAfter } from "./headers.ts";
import { findOverCap, judgeCompletion } from "./judge-completion.ts";
import { judgeError } from "./judge-error.ts";
import type { Completion, Protocol } from "./protocol.ts";
import { findErrorInSuccess, type ProviderError, readError } from "./read-error.ts";
import type { Exchange } from "./transport.ts";

interface Call {
  profile: Profile;
  protocol: Protocol;
  prompt: Prompt;
}

type Judgement = Pick<Answer, "billing" | "tokens" | "verdict" | "overCap">;

const UNBILLED = { billing: "unbilled", tokens: NO_TOKENS } as const;
const UNKNOWN = { billing: "unknown", tokens: NO_TOKENS } as const;

/** A gateway gave up waiting, and the model behind it may well have finished. */
const GATEWAY_TIMEOUTS = [504, 524];

/** Ids and model names go into the ledger, so anything that could be a document's text is dropped. */
const name = z
  .string()
  .regex(/^[\w.:/@+=-]{1,200}$/)
  .optional()
  .catch(undefined);
const Names = z.object({ id: name, request_id: name, model: name });

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function estimateUsage({ profile, prompt }: Call, { text, ending }: Completion): Tokens {
  const most = worstCase(profile, prompt);
  return {
    ...NO_TOKENS,
    inputTokens: Math.min(estimateInput(prompt), most.inputTokens),
    outputTokens:
      ending === "output_cap" ? most.outputTokens : Math.min(estimateTokens(text), most.outputTokens),
  };
}

/** The status that an error inside a 200 stands for. One that names none is taken for the provider's trouble. */
function statusOf({ status, codes }: ProviderError): number {
  if (status) return status;
  if (codes.some((code) => code.startsWith("rate_limit"))) return 429;
  return codes.includes("invalid_request_error") ? 400 : 502;
}

function judgeSuccess(call: Call, { headers }: Exchange, body: unknown): Judgement {
  const { profile, protocol, prompt } = call;
  const reported = protocol.readUsage(body);
  // A server that does not count tokens reports zero input, which no real prompt has.
  const usage = reported && totalTokens(reported) > reported.outputTokens ? reported : undefined;
  const completion = protocol.readCompletion(body);
  const overCap = findOverCap(profile, completion?.text ?? "", usage);
  const measured = usage && ({ billing: "measured", tokens: usage } as const);

  const error = !completion || completion.ending === "broken_off" ? findErrorInSuccess(body) : undefined;
  if (error) {
    const verdict = judgeError({
      status: statusOf(error),
      error,
      prompt,
      retryAfterMs: readRetryAfter(headers),
    });
    // OpenRouter does not charge for an error that came before any output.
    return { ...(measured?.tokens.outputTokens ? measured : UNBILLED), verdict, overCap };
  }
  if (!completion) return { ...(measured ?? UNKNOWN), verdict: MALFORMED, overCap };
  const verdict = judgeCompletion(profile, prompt, completion, usage);
  if (completion.free) return { ...UNBILLED, verdict };
  return {
    ...(measured ?? { billing: "estimated", tokens: estimateUsage(call, completion) }),
    verdict,
    overCap,
  };
}

function judgeExchange(call: Call, exchange: Exchange, body: unknown): Judgement {
  const { status, headers, sent, interruption } = exchange;
  if (status >= 300) {
    const failure = {
      status,
      error: readError(body),
      prompt: call.prompt,
      retryAfterMs: readRetryAfter(headers),
    };
    return { ...(GATEWAY_TIMEOUTS.includes(status) ? UNKNOWN : UNBILLED), verdict: judgeError(failure) };
  }
  if (interruption?.is === "unavailable" && !sent)
    return { ...UNBILLED, verdict: { ...interruption, turnedAway: true } };
  if (interruption) return { ...(sent ? UNKNOWN : UNBILLED), verdict: interruption };
  return judgeSuccess(call, exchange, body);
}

export function readAnswer(call: Call, exchange: Exchange): Answer {
  const body = parseJson(exchange.body);
  const names = Names.safeParse(body).data;
  return {
    // Local servers send no header, but log the completion's id.
    requestId: name.parse(readRequestId(exchange.headers)) ?? names?.request_id ?? names?.id ?? null,
    model: names?.model ?? null,
    limits: readLimits(exchange.headers),
    ...judgeExchange(call, exchange, body),
  };
}
