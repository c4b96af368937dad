import { effortFields, type Profile, type Tokens } from "@penstock/contracts";
import OpenAI from "openai";
import * as z from "zod";
import type { Messages } from "../prompt.ts";
import type { Credentials } from "./credentials.ts";
import { type Completion, clientOptions, OptionalCount, type Protocol, TokenCount } from "./protocol.ts";

const DEFAULT_URL = "https://api.openai.com/v1";
const OLLAMA_PORT = "11434";

const ContentParts = z.array(z.object({ type: z.string(), text: z.string().optional() }));

const Reply = z.object({
  choices: z.array(
    z.object({
      finish_reason: z.string().nullish(),
      message: z
        .object({
          content: z.union([z.string(), ContentParts]).nullish(),
          refusal: z.string().nullish(),
          reasoning: z.unknown().optional(),
          reasoning_content: z.unknown().optional(),
        })
        .nullish(),
    }),
  ),
});

const Usage = z.object({
  usage: z.object({
    prompt_tokens: TokenCount,
    completion_tokens: TokenCount.nullish(),
    total_tokens: OptionalCount,
    completion_tokens_details: z.object({ reasoning_tokens: OptionalCount }).nullish().catch(undefined),
    prompt_tokens_details: z
      .object({ cached_tokens: OptionalCount, cache_write_tokens: OptionalCount })
      .nullish(),
  }),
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

function countsReasoning(body: unknown): boolean {
  const usage = Usage.safeParse(body).data?.usage;
  if (!usage) return false;
  const { prompt_tokens, completion_tokens, total_tokens, completion_tokens_details } = usage;
  return (
    Boolean(completion_tokens_details?.reasoning_tokens) ||
    (total_tokens ?? 0) > prompt_tokens + (completion_tokens ?? 0)
  );
}

function readCompletion(body: unknown): Completion | undefined {
  const choice = Reply.safeParse(body).data?.choices[0];
  // Gemini leaves out the message when it has no text to give.
  if (!choice?.message && !choice?.finish_reason) return undefined;
  const { content, refusal, reasoning, reasoning_content } = choice.message ?? {};
  const text = Array.isArray(content)
    ? content.map((part) => (part.type === "text" ? part.text : "")).join("")
    : (content ?? "");
  // Ollama gives no reason when its runner stops midway. Gemini adds a detail after a colon.
  const [reason = ""] = (choice.finish_reason ?? "").split(":");
  const ending = refusal ? "refused" : (ENDINGS.get(reason) ?? "broken_off");
  const reasoned =
    ending === "output_cap" && Boolean(reasoning || reasoning_content || countsReasoning(body));
  return { text, ending, reasoned };
}

function readUsage(body: unknown): Tokens | undefined {
  const usage = Usage.safeParse(body).data?.usage;
  if (!usage || (usage.completion_tokens ?? usage.total_tokens ?? null) === null) return undefined;
  const cacheReadTokens = usage.prompt_tokens_details?.cached_tokens ?? 0;
  const cacheWriteTokens = usage.prompt_tokens_details?.cache_write_tokens ?? 0;
  const cached = cacheReadTokens + cacheWriteTokens;
  // The prompt's count includes its cached tokens, unless a server's numbers show that it cannot.
  const inputTokens = usage.prompt_tokens >= cached ? usage.prompt_tokens - cached : usage.prompt_tokens;
  // Gemini and xAI bill thinking as output but leave it out of `completion_tokens`. The total has it.
  const outputTokens = Math.max(
    usage.completion_tokens ?? 0,
    (usage.total_tokens ?? 0) - inputTokens - cached,
  );
  return { inputTokens, cacheReadTokens, cacheWriteTokens, outputTokens };
}

/** Ollama ignores `max_completion_tokens` without a word, and would write past the hold. */
function capField({ maxTokensField, baseUrl = DEFAULT_URL }: Profile): string {
  return maxTokensField ?? (new URL(baseUrl).port === OLLAMA_PORT ? "max_tokens" : "max_completion_tokens");
}

export function connect(profile: Profile, credentials: Credentials): Protocol {
  // Whatever is left undefined here, the SDK reads from the environment.
  const client = new OpenAI({
    ...clientOptions(profile, credentials, DEFAULT_URL, /\/chat\/completions\/?$/),
    adminAPIKey: null,
    organization: null,
    project: null,
    webhookSecret: null,
  });
  const cap = { [capField(profile)]: profile.maxOutputTokens };
  const extra = { ...profile.body, ...effortFields(profile) };
  const toBody = ({ system, user }: Messages): OpenAI.ChatCompletionCreateParamsNonStreaming => ({
    ...extra,
    model: profile.model,
    messages: [
      { role: "system", content: system },
      { role: "user", content: user },
    ],
    ...cap,
  });
  return { client, path: "/chat/completions", toBody, readCompletion, readUsage };
}
