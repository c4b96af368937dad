import { NO_TOKENS, type Profile, type Tokens, totalTokens } from "@penstock/contracts";
import * as z from "zod";
import { type Answer, MALFORMED } from "../answer.ts";
import { estimateTokens } from "../estimate.ts";
import { estimateInput, type Prompt, worstCase } from "../prompt.ts";
import { readLimits, readRequestId, readRetryAfter } from "./headers.ts";
import { judgeCompletion } from "./judge-completion.ts";
import { judgeError } from "./judge-error.ts";
import type { Completion, Protocol } from "./protocol.ts";
import type { Exchange } from "./transport.ts";

interface Call {
  profile: Profile;
  protocol: Protocol;
  prompt: Prompt;
}

type Judgement = Pick<Answer, "billing" | "tokens" | "verdict">;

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

function judgeSuccess(call: Call, body: unknown): Judgement {
  const reported = call.protocol.readUsage(body);
  // A server that does not count tokens reports zero input, which no real prompt has.
  const usage = reported && totalTokens(reported) > reported.outputTokens ? reported : undefined;
  const completion = call.protocol.readCompletion(body);
  if (!completion)
    return { billing: usage ? "measured" : "unknown", tokens: usage ?? NO_TOKENS, verdict: MALFORMED };
  return {
    billing: usage ? "measured" : "estimated",
    tokens: usage ?? estimateUsage(call, completion),
    verdict: judgeCompletion(call.profile, call.prompt, completion, usage),
  };
}

function judgeExchange(
  call: Call,
  { status, headers, sent, interruption }: Exchange,
  body: unknown,
): Judgement {
  if (status >= 300) {
    const prompt = `${call.prompt.instructions ?? ""}\n${call.prompt.text}`;
    return {
      billing: GATEWAY_TIMEOUTS.includes(status) ? "unknown" : "unbilled",
      tokens: NO_TOKENS,
      verdict: judgeError({ status, body, prompt, retryAfterMs: readRetryAfter(headers) }),
    };
  }
  if (!interruption) return judgeSuccess(call, body);
  return { billing: sent ? "unknown" : "unbilled", tokens: NO_TOKENS, verdict: interruption };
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
