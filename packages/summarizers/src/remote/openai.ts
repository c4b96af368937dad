import type { Profile, Tokens } from "@penstock/contracts";
import OpenAI from "openai";
import * as z from "zod";
import type { Messages } from "../prompt.ts";
import { type Completion, clientOptions, OptionalCount, type Protocol, TokenCount } from "./protocol.ts";

const DEFAULT_URL = "https://api.openai.com/v1";
const OLLAMA_PORT = "11434";

const ContentParts = z.array(z.object({ type: z.string(), text: z.string().optional() }));

const Reply = z.object({
  choices: z.array(
    z.object({
      finish_reason: z.string().nullish(),
      message: z.object({
        content: z.union([z.string(), ContentParts]).nullish(),
        refusal: z.string().nullish(),
        reasoning: z.unknown().optional(),
        reasoning_content: z.unknown().optional(),
      }),
    }),
  ),
});

const Usage = z.object({
  usage: z.object({
    prompt_tokens: TokenCount,
    completion_tokens: TokenCount,
    prompt_tokens_details: z
      .object({ cached_tokens: OptionalCount, cache_write_tokens: OptionalCount })
      .nullish(),
  }),
});

const Reasoning = z.object({
  usage: z.object({ completion_tokens_details: z.object({ reasoning_tokens: z.int().positive() }) }),
});

const ENDINGS = new Map<string, Completion["ending"]>([
  ["stop", "finished"],
  ["eos", "finished"],
  ["eos_token", "finished"],
  ["end_turn", "finished"],
  ["stop_sequence", "finished"],
  ["length", "output_cap"],
  ["model_length", "context_full"],
  ["content_filter", "refused"],
]);

function readCompletion(body: unknown): Completion | undefined {
  const choice = Reply.safeParse(body).data?.choices[0];
  if (!choice) return undefined;
  const { content, refusal, reasoning, reasoning_content } = choice.message;
  const text = Array.isArray(content)
    ? content.map((part) => (part.type === "text" ? part.text : "")).join("")
    : (content ?? "");
  // Ollama gives no reason when its runner stops midway.
  const ending = refusal ? "refused" : (ENDINGS.get(choice.finish_reason ?? "") ?? "broken_off");
  const reasoned =
    ending === "output_cap" && Boolean(reasoning || reasoning_content || Reasoning.safeParse(body).success);
  return { text, ending, reasoned };
}

function readUsage(body: unknown): Tokens | undefined {
  const usage = Usage.safeParse(body).data?.usage;
  if (!usage) return undefined;
  const cacheReadTokens = usage.prompt_tokens_details?.cached_tokens ?? 0;
  const cacheWriteTokens = usage.prompt_tokens_details?.cache_write_tokens ?? 0;
  const cached = cacheReadTokens + cacheWriteTokens;
  // The prompt's count includes its cached tokens, unless a server's numbers show that it cannot.
  const inputTokens = usage.prompt_tokens >= cached ? usage.prompt_tokens - cached : usage.prompt_tokens;
  return { inputTokens, cacheReadTokens, cacheWriteTokens, outputTokens: usage.completion_tokens };
}

/** Ollama ignores `max_completion_tokens` without a word, and would write past the hold. */
function capField({ maxTokensField, baseUrl = DEFAULT_URL }: Profile): string {
  return maxTokensField ?? (new URL(baseUrl).port === OLLAMA_PORT ? "max_tokens" : "max_completion_tokens");
}

export function connect(profile: Profile, apiKey: string | undefined): Protocol {
  // Whatever is left undefined here, the SDK reads from the environment.
  const client = new OpenAI({
    ...clientOptions(profile, apiKey),
    baseURL: profile.baseUrl?.replace(/\/chat\/completions\/?$/, "") ?? DEFAULT_URL,
    adminAPIKey: null,
    organization: null,
    project: null,
    webhookSecret: null,
  });
  const cap = { [capField(profile)]: profile.maxOutputTokens };
  const toBody = ({ system, user }: Messages): OpenAI.ChatCompletionCreateParamsNonStreaming => ({
    model: profile.model,
    messages: [
      { role: "system", content: system },
      { role: "user", content: user },
    ],
    ...cap,
  });
  return { client, path: "/chat/completions", toBody, readCompletion, readUsage };
}
