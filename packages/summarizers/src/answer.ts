import { NO_TOKENS, type Reason, type ReasonCode, type Tokens } from "@penstock/contracts";
import type { Prompt } from "./prompt.ts";

export interface LimitReading {
  limit: number;
  remaining: number;
  /** Until the allowance is full again. */
  resetMs: number | undefined;
}

/** What the provider's headers say of its limits per minute. */
export interface LimitReadings {
  requests?: LimitReading;
  tokens?: LimitReading;
  inputTokens?: LimitReading;
  outputTokens?: LimitReading;
}

export type Verdict =
  | { is: "summary"; text: string }
  /** Wait, and count no failure. */
  | { is: "rate_limited"; reason: Reason; retryAfterMs?: number }
  /**
   * The provider gave no usable reply: a 5xx, a timeout, no connection. A run of these is an outage.
   * `turnedAway` if it could not be reached, or said that it takes no requests now: that is no document's doing.
   */
  | { is: "unavailable"; reason: Reason; retryAfterMs?: number; turnedAway?: true }
  /** A 4xx that does not say whose fault it is. Only the answers for other documents can tell. */
  | { is: "unexplained"; reason: Reason }
  /** Surely the profile's fault: every document would get this answer. */
  | { is: "blocked"; reason: Reason }
  /** Surely the document's fault, and final. */
  | { is: "rejected"; reason: Reason }
  /** The prompt does not fit. Smaller parts may. */
  | { is: "too_long"; reason: Reason }
  /** The summary was cut off at the cap. The same prompt with `shorter` may end in time. */
  | { is: "truncated"; reason: Reason }
  /** The same prompt may do better next time. */
  | { is: "retry"; reason: Reason };

/** What came of one call. It holds no text of the provider's but the summary: errors may quote the prompt. */
export interface Answer {
  billing: "measured" | "estimated" | "unbilled" | "unknown";
  /** Zero unless measured or estimated. An estimate never exceeds the worst case. */
  tokens: Tokens;
  requestId: string | null;
  model: string | null;
  limits: LimitReadings;
  verdict: Verdict;
  /**
   * Set, whatever the verdict, if the server wrote more than the output cap. No hold can bound the cost of such
   * a server's calls, so the profile must be blocked with this reason.
   */
  overCap?: Reason | undefined;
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
export const MALFORMED = setback(
  "unavailable",
  "provider_malformed",
  "The provider's answer could not be read.",
);
