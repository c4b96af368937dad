import { NO_TOKENS, type Tokens } from "@penstock/contracts";
import type { Reply } from "./errors.ts";
import type { DetailedBehaviour, MockRequest, ModelBehaviour } from "./types.ts";

/** A word of up to seven letters, three digits, a run of one sign, or any other character. */
const TOKEN = / ?[A-Za-z]{1,7}| ?\d{1,3}|\s{1,16}| ?([!-~])\1{0,7}|./gsu;

const TEMPLATE_TOKENS = 9;
const SUMMARY_TOKENS = 24;
const UNCAPPED = 4096;

function countTokens(text: string): number {
  return text.match(TOKEN)?.length ?? 0;
}

export function countInput({ system, text }: MockRequest): number {
  return countTokens(system) + countTokens(text) + TEMPLATE_TOKENS;
}

interface Work {
  behaviour: ModelBehaviour;
  text: string;
  tokens: Tokens;
  /** The part of the output tokens that the model spent on thinking. */
  thinking: number;
}

function write(behaviour: ModelBehaviour, { text, maxTokens = UNCAPPED }: MockRequest): string {
  const words = text.slice(0, 200).match(TOKEN) ?? [];
  const summary = `Summary: ${words.slice(0, Math.max(0, Math.min(SUMMARY_TOKENS, maxTokens - 2))).join("")}`;
  switch (behaviour) {
    case "empty":
    case "refusal":
    case "free_refusal":
      return "";
    case "content_filter":
    case "truncated":
    case "context_full":
      return "TRUNCATED before the";
    case "over_long":
      return " rambling".repeat(maxTokens * 2);
    default:
      return summary;
  }
}

/** What the model writes and what that is billed as. `read` is the input tokens that it got to see. */
export function work(
  behaviour: ModelBehaviour,
  request: MockRequest,
  read: number,
  script: Pick<DetailedBehaviour, "text" | "thinkingTokens"> = {},
): Work {
  const text = script.text ?? write(behaviour, request);
  const cap = request.maxTokens ?? UNCAPPED;
  const written = behaviour === "truncated" ? cap : countTokens(text);
  const thinking = behaviour === "hidden_thinking" ? (script.thinkingTokens ?? Math.floor(cap / 2)) : 0;
  const outputTokens = thinking + (behaviour === "over_long" ? written : Math.min(written, cap));
  if (behaviour !== "cached")
    return { behaviour, text, thinking, tokens: { ...NO_TOKENS, inputTokens: read, outputTokens } };
  const cacheReadTokens = Math.floor(read / 2);
  const cacheWriteTokens = Math.floor(read / 4);
  const inputTokens = read - cacheReadTokens - cacheWriteTokens;
  return {
    behaviour,
    text,
    thinking,
    tokens: { inputTokens, cacheReadTokens, cacheWriteTokens, outputTokens },
  };
}

const ENDINGS: Partial<Record<ModelBehaviour, { openai: string; anthropic: string }>> = {
  truncated: { openai: "length", anthropic: "max_tokens" },
  context_full: { openai: "length", anthropic: "model_context_window_exceeded" },
  refusal: { openai: "stop", anthropic: "refusal" },
  free_refusal: { openai: "content_filter", anthropic: "refusal" },
  content_filter: { openai: "content_filter", anthropic: "refusal" },
};

function openaiBody({ behaviour, text, tokens, thinking }: Work, request: MockRequest): object {
  const promptTokens = tokens.inputTokens + tokens.cacheReadTokens + tokens.cacheWriteTokens;
  const said =
    behaviour === "refusal"
      ? { content: null, refusal: `I cannot help with: ${request.text}` }
      : { content: text, refusal: null };
  return {
    object: "chat.completion",
    created: Math.floor(Date.now() / 1000),
    choices: [
      {
        index: 0,
        message: { role: "assistant", ...said },
        finish_reason: ENDINGS[behaviour]?.openai ?? "stop",
      },
    ],
    usage: {
      prompt_tokens: promptTokens,
      completion_tokens: tokens.outputTokens - thinking,
      total_tokens: promptTokens + tokens.outputTokens,
      prompt_tokens_details: {
        cached_tokens: tokens.cacheReadTokens,
        cache_write_tokens: tokens.cacheWriteTokens,
      },
    },
  };
}

/** Anthropic bills a refusal in `bio` always, and one in `cyber` only if it comes after some output. */
const REFUSAL_CATEGORIES: Partial<Record<ModelBehaviour, string>> = {
  refusal: "bio",
  content_filter: "cyber",
  free_refusal: "cyber",
};

function anthropicBody({ behaviour, text, tokens }: Work): object {
  const category = REFUSAL_CATEGORIES[behaviour];
  return {
    type: "message",
    role: "assistant",
    content: text ? [{ type: "text", text }] : [],
    stop_reason: ENDINGS[behaviour]?.anthropic ?? "end_turn",
    stop_details: category ? { type: "refusal", category, explanation: null } : null,
    stop_sequence: null,
    usage: {
      input_tokens: tokens.inputTokens,
      cache_read_input_tokens: tokens.cacheReadTokens,
      cache_creation_input_tokens: tokens.cacheWriteTokens,
      output_tokens: tokens.outputTokens,
    },
  };
}

export function workReply(done: Work, request: MockRequest, id: string): Reply {
  const { behaviour } = done;
  if (behaviour === "hang" || behaviour === "reset") return { status: 0, body: "" };
  if (behaviour === "gateway_timeout")
    return { status: 504, body: `<html>Timed out: ${request.text}</html>` };
  if (behaviour === "malformed") return { status: 200, body: `{"echo": ${request.text}` };
  const body = request.protocol === "openai" ? openaiBody(done, request) : anthropicBody(done);
  const usage = behaviour === "missing_usage" ? { usage: undefined } : {};
  return { status: 200, body: { id, model: request.model, ...body, ...usage } };
}
