import type { ReasonCode } from "@penstock/contracts";

/** An error that providers explain. The rule applies if any status, code or phrase of it matches. */
export interface Rule {
  is: "blocked" | "too_long" | "truncated" | "rejected";
  code: ReasonCode;
  message: string;
  statuses?: number[];
  codes?: string[];
  phrases: RegExp;
}

function anyOf(...phrases: RegExp[]): RegExp {
  return new RegExp(phrases.map(({ source }) => source).join("|"), "i");
}

/** Errors that one document brings about. They are tried first, since many also name `max_tokens` or a limit. */
export const DOCUMENT_RULES: Rule[] = [
  {
    is: "too_long",
    code: "provider_rejected",
    message: "The provider found the prompt too long",
    statuses: [413],
    codes: [
      "context_length_exceeded",
      "exceed_context_size_error",
      "string_above_max_length",
      "string_too_long",
      "request_too_large",
    ],
    phrases: anyOf(
      /maximum (context|model|prompt) length|(prompt|input) is too long|request too large/,
      /(exceeds?|longer than) (the )?(available |model's )?context|context length is only/,
      /max_tokens must be at least 1, got|input token count \S+ exceeds|reduce the length of the messages/,
      /inputs\W+tokens (\+|and) \Wmax_new_tokens/,
    ),
  },
  {
    is: "truncated",
    code: "summary_truncated",
    message: "The model reached maxOutputTokens before the summary ended",
    phrases: /could not finish the message because max_tokens/i,
  },
  {
    is: "rejected",
    code: "summary_refused",
    message: "The provider's content filter refused the document",
    codes: ["content_filter", "content_policy_violation", "invalid_prompt", "data_inspection_failed"],
    phrases: /content (filtering|management) policy|content exists risk/i,
  },
];

/** Errors that every document would get. A phrase belongs here only if no document can bring it about. */
export const PROFILE_RULES: Rule[] = [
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
      "linked_billing_required",
    ],
    phrases: /you have reached your specified|your credit balance is too low|\bspend(ing)? limit/i,
  },
  {
    is: "blocked",
    code: "provider_unauthorized",
    message: "The provider wants a valid anthropic-workspace-id in the profile's headers",
    phrases: /anthropic-workspace-id/i,
  },
  {
    is: "blocked",
    code: "provider_unauthorized",
    message: "The provider does not accept the profile's key, account or region",
    statuses: [401, 407],
    codes: [
      "invalid_api_key",
      "authentication_error",
      "API_KEY_INVALID",
      "api_key_scope_missing",
      "ip_not_in_allowed_range",
      "unsupported_country_region_territory",
      "region_not_supported",
      "organization_on_hold",
      "organization_restricted",
      "inference_geo_required",
      "user_profile_required",
      "cmek_key_disabled",
      "cmek_key_network_blocked",
      "cmek_not_approved",
    ],
    phrases: anyOf(
      /(valid|incorrect) api key|api key (not valid|expired)/,
      /location is not supported|organization has been disabled/,
    ),
  },
  {
    is: "blocked",
    code: "provider_model_unknown",
    message: "The provider does not know the profile's model, or baseUrl is not its API",
    statuses: [301, 302, 303, 307, 308, 404, 405],
    codes: ["model_not_found", "model_decommissioned", "invalid_model", "OperationNotSupported"],
    phrases: anyOf(
      /(invalid|unknown|not a valid) model|model \S+ (not found|does not exist)/,
      /api.version (is )?not supported|unsupported api.version/,
    ),
  },
  {
    is: "blocked",
    code: "profile_unavailable",
    message:
      "The provider does not accept the profile's output cap: check maxOutputTokens and maxTokensField",
    phrases: anyOf(
      /supports at most \d+ completion tokens|maximum allowed number of output tokens/,
      /(valid range of|maximum value for) \W?max_(completion_)?tokens/,
      /max_tokens\W+must be greater than \W?thinking/,
    ),
  },
  {
    is: "blocked",
    code: "profile_unavailable",
    message:
      "The provider does not accept a field of the request: check maxTokensField, effort, body and headers",
    codes: [
      "unsupported_parameter",
      "unsupported_value",
      "unknown_parameter",
      "extra_forbidden",
      "organization_not_enrolled_in_beta",
    ],
    phrases: anyOf(
      /extra inputs are not permitted|(unsupported|unknown) parameter|unrecognized request argument/,
      /payload received\. unknown name|property \S+ is unsupported|anthropic-(beta|version)/,
      /not supported (for|with|on) this model|does not support (the effort|thinking|parameter)/,
    ),
  },
];
