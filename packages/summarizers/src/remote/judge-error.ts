import type { Reason, ReasonCode } from "@penstock/contracts";
import * as z from "zod";
import type { Verdict } from "../answer.ts";

/** A reply with an error status. */
interface Failure {
  status: number;
  body: unknown;
  retryAfterMs: number | undefined;
  /** All that was sent, to tell the provider's own words from a quotation. */
  prompt: string;
}

const text = z.string().catch("");

const ErrorFields = z.object({
  message: text,
  code: text,
  type: text,
  param: text,
  details: z.object({ error_code: text }).catch({ error_code: "" }),
});

/** Nested as OpenAI and Anthropic write it, a bare string, or flat as vLLM may. */
const ErrorBody = z.union([
  z.object({ error: ErrorFields }).transform(({ error }) => error),
  z.object({ error: z.string() }).transform(({ error }) => ErrorFields.parse({ message: error })),
  ErrorFields,
  z.unknown().transform(() => ErrorFields.parse({})),
]);

interface Rule {
  is: "blocked" | "too_long" | "rejected";
  code: ReasonCode;
  message: string;
  /** The rule applies if any of these matches. Phrases are read only in a 400 or 422, and some in a 429. */
  statuses?: number[];
  codes?: string[];
  phrases?: RegExp;
}

const RULES: Rule[] = [
  {
    is: "blocked",
    code: "provider_quota",
    message: "The provider's quota, credit or spend limit is used up",
    statuses: [402],
    codes: [
      "insufficient_quota",
      "billing_error",
      "billing_hard_limit_reached",
      "credit_balance_exhausted",
      "organization_usage_limit_exceeded",
      "organization_spend_limit_exceeded",
      "project_spend_limit_exceeded",
      "api_key_spend_limit_exceeded",
      "enforced_spend_limit_reached",
      "contract_spend_limit_reached",
    ],
    phrases: /you have reached your specified|your credit balance is too low|\bspend(ing)? limit/i,
  },
  {
    is: "too_long",
    code: "provider_rejected",
    message: "The provider found the prompt too long",
    statuses: [413],
    codes: [
      "context_length_exceeded",
      "exceed_context_size_error",
      "string_above_max_length",
      "request_too_large",
    ],
    phrases:
      /maximum (context|model) length|prompt is too long|request too large|exceeds? (the )?(available |model's )?context|context length is only|max_tokens must be at least 1, got/i,
  },
  {
    is: "blocked",
    code: "provider_unauthorized",
    message: "The provider does not accept the profile's key or account",
    statuses: [401, 403, 407],
    codes: [
      "invalid_api_key",
      "organization_on_hold",
      "inference_geo_required",
      "cmek_key_disabled",
      "cmek_key_network_blocked",
      "cmek_not_approved",
    ],
  },
  {
    is: "blocked",
    code: "provider_model_unknown",
    message: "The provider does not know the profile's model, or baseUrl is not its API",
    statuses: [301, 302, 303, 307, 308, 404, 405],
    codes: ["model_not_found"],
    phrases: /invalid model|unknown model|model \S+ (not found|does not exist)/i,
  },
  {
    is: "blocked",
    code: "profile_unavailable",
    message:
      "The provider does not accept the profile's output cap: check maxOutputTokens and maxTokensField",
    codes: ["unsupported_parameter", "max_tokens", "max_completion_tokens"],
    phrases: /\bmax_(completion_)?tokens\b/,
  },
  {
    is: "rejected",
    code: "summary_refused",
    message: "The provider's content filter refused the document",
    codes: ["content_filter", "content_policy_violation", "invalid_prompt"],
  },
];

/** An error opens with the provider's own words. Past this many characters it may be quoting. */
const OWN_WORDS = 16;

function matchRule({ status, body, prompt }: Failure): Rule | undefined {
  const { message, code, type, param, details } = ErrorBody.parse(body);
  const codes = [code, type, param, details.error_code];
  // A ticket about a spend limit must not block the profile when an error quotes it.
  const says = (phrases: RegExp): boolean => {
    const found = phrases.exec(message);
    return found !== null && (found.index < OWN_WORDS || !prompt.includes(found[0]));
  };
  // A 429's advice may mention max_tokens or spending, so it is read only for "request too large".
  const reads = (rule: Rule): boolean =>
    status === 400 || status === 422 || (status === 429 && rule.is === "too_long");
  return RULES.find(
    (rule) =>
      rule.statuses?.includes(status) ||
      rule.codes?.some((known) => codes.includes(known)) ||
      (rule.phrases && reads(rule) && says(rule.phrases)),
  );
}

/** Messages are made from the status and fixed words, never from the body. */
export function judgeError(failure: Failure): Verdict {
  const { status, retryAfterMs } = failure;
  const reason = (code: ReasonCode, message: string): Reason => ({
    code,
    message: `${message} (HTTP ${status}).`,
  });
  const wait = retryAfterMs === undefined ? {} : { retryAfterMs };
  const rule = matchRule(failure);
  if (rule) return { is: rule.is, reason: reason(rule.code, rule.message) };
  if (status === 429) {
    return {
      is: "rate_limited",
      reason: reason("rate_limited", "The provider's rate limit is reached"),
      ...wait,
    };
  }
  if (status === 408 || status === 409 || status >= 500) {
    return { is: "retry", reason: reason("provider_unavailable", "The provider could not answer"), ...wait };
  }
  return { is: "rejected", reason: reason("provider_rejected", "The provider refused the request") };
}
