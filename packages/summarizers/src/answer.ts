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

/** What came of one call. It holds no text of the provider's but the summary: errors may quote the prompt. */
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
  /** Sends at most one HTTP request. It never rejects: errors, lost connections and aborts give an Answer. */
  call(prompt: Prompt, signal: AbortSignal): Promise<Answer>;
  close(): Promise<void>;
}

/** A verdict other than a summary. */
export function setback(is: Exclude<Verdict["is"], "summary">, code: ReasonCode, message: string): Verdict {
  return { is, reason: { code, message } };
}

/** The answer to a call for which no request was sent. */
export function unsent(verdict: Verdict): Answer {
  return { billing: "unbilled", tokens: NO_TOKENS, requestId: null, model: null, limits: {}, verdict };
}

export const ABANDONED = setback("retry", "worker_stopped", "The call was abandoned before it was answered.");
export const MALFORMED = setback("retry", "provider_malformed", "The provider's answer could not be read.");
