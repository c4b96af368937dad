import { NO_TOKENS, type Reason, type ReasonCode, type Tokens } from "@penstock/contracts";
import type { Prompt } from "./prompt.ts";

export interface LimitReading {
  limit: number;
  remaining: number;
  /** Until the allowance is full again. */
  resetMs: number | undefined;
}

/** What the provider's headers say of its limits. */
export interface LimitReadings {
  requests?: LimitReading;
  tokens?: LimitReading;
  inputTokens?: LimitReading;
  outputTokens?: LimitReading;
}

export type Verdict =
  | { is: "summary"; text: string }
  | { is: "rate_limited"; reason: Reason; retryAfterMs?: number }
  | { is: "retry"; reason: Reason; retryAfterMs?: number }
  | { is: "blocked"; reason: Reason }
  | { is: "too_long"; reason: Reason }
  | { is: "rejected"; reason: Reason };

/** Apart from a summary, nothing in it is text from the provider's body, which may quote the prompt. */
export interface Answer {
  billing: "measured" | "estimated" | "unbilled" | "unknown";
  /** Zero unless measured or estimated. An estimate never exceeds the worst case. */
  tokens: Tokens;
  requestId: string | null;
  model: string | null;
  limits: LimitReadings;
  verdict: Verdict;
}

export interface Provider {
  /** One HTTP request at most. Whatever the provider or the network does is an answer, and so is an abort. */
  call(prompt: Prompt, signal: AbortSignal): Promise<Answer>;
  close(): Promise<void>;
}

export function setback(is: Exclude<Verdict["is"], "summary">, code: ReasonCode, message: string): Verdict {
  return { is, reason: { code, message } };
}

/** The answer to a call that reached no one. */
export function unsent(verdict: Verdict): Answer {
  return { billing: "unbilled", tokens: NO_TOKENS, requestId: null, model: null, limits: {}, verdict };
}

export const ABANDONED = setback("retry", "worker_stopped", "The call was abandoned before it was answered.");
