import type { IncomingHttpHeaders } from "node:http";
import type { Tokens } from "@penstock/contracts";

export type MockProtocol = "openai" | "anthropic";

/** Answered with an error status, and not billed. */
export type ErrorBehaviour =
  | "rate_limited"
  | "request_timeout"
  | "conflict"
  | "server_error"
  | "bad_gateway"
  | "overloaded"
  | "quota"
  | "spend_limit"
  | "payment_required"
  | "unauthorized"
  | "forbidden"
  | "unknown_model"
  | "bad_request"
  | "context_exceeded"
  | "context_exceeded_llama_cpp"
  | "context_exceeded_vllm"
  | "payload_too_large"
  | "request_too_large"
  | "region_unsupported"
  | "gemini_bad_key"
  | "mistral_unknown_field"
  | "anthropic_workspace_missing"
  | "openrouter_moderation"
  | "output_limit_as_error";

/** The model did its work, so these are billed, whatever reaches the caller. */
type BilledBehaviour =
  | "ok"
  | "cached"
  | "missing_usage"
  | "truncated"
  | "context_full"
  | "hidden_thinking"
  | "refusal"
  | "content_filter"
  | "empty"
  | "over_long"
  | "silent_truncation"
  | "malformed"
  | "gateway_timeout"
  | "hang"
  | "reset"
  | "cut_body";

/** The reply has the model's ending and usage. All are billed but `free_refusal`, Anthropic's refusal before any output. */
export type ModelBehaviour = BilledBehaviour | "free_refusal";

export type BehaviourName = ErrorBehaviour | ModelBehaviour;

export interface DetailedBehaviour {
  is: BehaviourName;
  /** What the model writes, in place of the document's first words. */
  text?: string;
  /** For `hidden_thinking`, the tokens that only `total_tokens` counts, as at Gemini. Half the cap by default. */
  thinkingTokens?: number;
  /** Sends an error as OpenRouter does: with status 200, and the real status as the error's code. */
  insideSuccess?: boolean;
  latencyMs?: number;
  /** The answer waits for this. */
  until?: Promise<unknown>;
  retryAfterMs?: number;
  /** These replace what would have been sent. The bill still follows `is`. */
  status?: number;
  headers?: Record<string, string>;
  body?: unknown;
}

type Behaviour = BehaviourName | DetailedBehaviour;

export interface MockRequest {
  protocol: MockProtocol;
  /** The path and query. */
  url: string;
  model: string;
  system: string;
  /** The document, without its wrapper. */
  text: string;
  maxTokens: number | undefined;
  headers: IncomingHttpHeaders;
  body: unknown;
}

/** `nth` counts from 1 the requests with this text that a hook was asked about. */
type Behave = (request: MockRequest, nth: number) => Behaviour | undefined;

export interface BillRecord {
  requestId: string;
  protocol: MockProtocol;
  /** Zero where none is sent. */
  status: number;
  tokens: Tokens;
  /** What the request took from `tokensPerMinute`. */
  limitTokens: number;
  behaviour: BehaviourName;
  text: string;
  /** When it arrived, in milliseconds since the epoch. */
  at: number;
}

export interface MockProviderOptions {
  /** Without one, any key or none is accepted. */
  apiKey?: string | undefined;
  /** Input plus the output cap. */
  contextTokens?: number | undefined;
  /** Cut a prompt that exceeds the context without a word, as Ollama does. */
  truncatesSilently?: boolean;
  quotaSpent?: boolean;
  /** Answer 404 unless the query has this `api-version`, as Azure does. */
  apiVersion?: string | undefined;
  requestsPerMinute?: number | undefined;
  /** The headers about requests then report this limit and not the minute's, as Groq's do. */
  requestsPerDay?: number | undefined;
  /** OpenAI's protocol takes input plus the output cap from it; Anthropic's, input plus output. */
  tokensPerMinute?: number | undefined;
  inputTokensPerMinute?: number | undefined;
  outputTokensPerMinute?: number | undefined;
  /** How much of an allowance can be spent at once: 60 by default, 1 for a provider that quantizes. */
  burstSeconds?: number;
  /** False hides the limit headers and `retry-after`. */
  limitHeaders?: boolean;
  latencyMs?: number;
  behave?: Behave | undefined;
}

export interface MockProvider {
  /** A profile's `baseUrl`. */
  openaiUrl: string;
  anthropicUrl: string;
  /** A record for each request, written when it arrives. */
  bill: BillRecord[];
  readonly inFlight: number;
  readonly peakConcurrency: number;
  /** Changes the options named, at once. */
  set(options: MockProviderOptions): void;
  behave(hook: Behave | undefined): void;
  /** Resolves once the bill holds this many records. */
  received(count: number): Promise<void>;
  close(): Promise<void>;
}
