import type { BehaviourName, ErrorBehaviour, MockRequest } from "./types.ts";

export interface Reply {
  status: number;
  /** A string is sent as it is. */
  body: unknown;
}

type Row = [status: number, type: string, message: string, code?: string];

const INVALID = "invalid_request_error";
const CONTEXT = "This model's maximum context length is smaller than the request.";

const OPENAI: Record<ErrorBehaviour, Row> = {
  rate_limited: [429, "requests", "Rate limit reached.", "rate_limit_exceeded"],
  request_timeout: [408, "timeout", "The request timed out."],
  conflict: [409, "conflict", "The request met another."],
  server_error: [500, "server_error", "The server had an error."],
  bad_gateway: [502, "server_error", "Bad gateway."],
  overloaded: [503, "server_error", "The engine is overloaded."],
  quota: [429, "insufficient_quota", "You exceeded your current quota.", "insufficient_quota"],
  spend_limit: [429, "insufficient_quota", "The project reached its limit.", "project_spend_limit_exceeded"],
  payment_required: [402, INVALID, "Insufficient balance."],
  unauthorized: [401, INVALID, "Incorrect API key provided.", "invalid_api_key"],
  forbidden: [403, INVALID, "Forbidden."],
  region_unsupported: [403, INVALID, "Region not supported.", "unsupported_country_region_territory"],
  unknown_model: [404, INVALID, "The model does not exist.", "model_not_found"],
  bad_request: [400, INVALID, "The request is not valid."],
  context_exceeded: [400, INVALID, CONTEXT, "context_length_exceeded"],
  context_exceeded_llama_cpp: [400, "exceed_context_size_error", "Try increasing the size."],
  context_exceeded_vllm: [400, "BadRequestError", CONTEXT],
  payload_too_large: [413, INVALID, "The body is too big."],
  request_too_large: [429, "tokens", "Request too large for the tokens per minute.", "rate_limit_exceeded"],
  gemini_bad_key: [400, "INVALID_ARGUMENT", "Please pass a valid API key."],
  mistral_unknown_field: [422, INVALID, "Extra inputs are not permitted"],
  anthropic_workspace_missing: [400, INVALID, "anthropic-workspace-id is required for this key."],
  openrouter_moderation: [403, INVALID, "The input was flagged."],
  output_limit_as_error: [400, INVALID, "Could not finish the message because max_tokens was reached."],
};

const ANTHROPIC: Partial<Record<ErrorBehaviour, Row>> = {
  rate_limited: [429, "rate_limit_error", "This request would exceed the rate limit."],
  server_error: [500, "api_error", "Internal server error."],
  overloaded: [529, "overloaded_error", "Overloaded."],
  quota: [429, "rate_limit_error", "Usage is paused.", "enforced_spend_limit_reached"],
  spend_limit: [400, INVALID, "You have reached your specified API usage limits."],
  payment_required: [402, "billing_error", "There is a problem with your payment."],
  unauthorized: [401, "authentication_error", "The key is not valid."],
  forbidden: [403, "permission_error", "The key may not use this resource."],
  unknown_model: [404, "not_found_error", "No such model."],
  context_exceeded: [400, INVALID, "prompt is too long: more tokens than the maximum."],
  payload_too_large: [413, "request_too_large", "The body is too big."],
  request_too_large: [413, "request_too_large", "The body is too big."],
};

export function isError(behaviour: BehaviourName): behaviour is ErrorBehaviour {
  return behaviour in OPENAI;
}

/** Every error quotes the prompt and the key, so that a test can see whether they leak. */
export function errorReply(
  behaviour: ErrorBehaviour,
  { protocol, text, headers }: MockRequest,
  insideSuccess = false,
): Reply {
  const [status, type, words, code] = (protocol === "anthropic" && ANTHROPIC[behaviour]) || OPENAI[behaviour];
  const message = `${words} Prompt: ${text} Key: ${headers.authorization ?? headers["x-api-key"]}`;
  if (insideSuccess || behaviour === "openrouter_moderation") {
    const metadata =
      behaviour === "openrouter_moderation" ? { reasons: ["violence"], flagged_input: text } : {};
    return { status: insideSuccess ? 200 : status, body: { error: { code: status, message, metadata } } };
  }
  if (behaviour === "gemini_bad_key")
    return { status, body: [{ error: { code: status, message, status: type } }] };
  if (behaviour === "mistral_unknown_field") {
    const detail = [
      { type: "extra_forbidden", loc: ["body", "max_completion_tokens"], msg: words, input: 100 },
    ];
    return { status, body: { object: "error", message: { detail }, type, param: null, code: null } };
  }
  if (behaviour === "bad_gateway") return { status, body: `<html><body>${message}</body></html>` };
  if (behaviour === "context_exceeded_vllm") {
    return { status, body: { object: "error", message, type, param: null, code: status } };
  }
  if (protocol === "openai")
    return { status, body: { error: { message, type, param: null, code: code ?? null } } };
  return { status, body: { type: "error", error: { type, message, details: code && { error_code: code } } } };
}
