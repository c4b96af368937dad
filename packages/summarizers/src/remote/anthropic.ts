import Anthropic from "@anthropic-ai/sdk";
import { effortFields, type Profile, type Tokens } from "@penstock/contracts";
import * as z from "zod";
import type { Messages } from "../prompt.ts";
import type { Credentials } from "./credentials.ts";
import { type Completion, clientOptions, OptionalCount, type Protocol, TokenCount } from "./protocol.ts";

const DEFAULT_URL = "https://api.anthropic.com";

const Reply = z.object({
  content: z.array(z.object({ type: z.string(), text: z.string().optional() })),
  stop_reason: z.string().nullish(),
  stop_details: z.object({ category: z.string().nullish() }).nullish().catch(undefined),
});

const Usage = z.object({
  usage: z.object({
    input_tokens: TokenCount,
    output_tokens: TokenCount,
    cache_read_input_tokens: OptionalCount,
    cache_creation_input_tokens: OptionalCount,
  }),
});

const ENDINGS = new Map<string, Completion["ending"]>([
  ["end_turn", "finished"],
  ["stop_sequence", "finished"],
  ["max_tokens", "output_cap"],
  ["model_context_window_exceeded", "context_full"],
  ["refusal", "refused"],
]);

/**
 * Anthropic does not charge for a refusal before any output in these categories, or in none. It does charge in
 * `bio`, `frontier_llm` and `reasoning_extraction`. A category that is new counts as charged, to be safe.
 */
const FREE_REFUSALS = ["cyber", "cryptanalysis", "general_harms"];

function isFreeRefusal(
  { stop_reason, stop_details, content }: z.infer<typeof Reply>,
  body: unknown,
): boolean {
  if (stop_reason !== "refusal" || content.length > 0) return false;
  // A refusal before any output may still report one output token.
  if ((readUsage(body)?.outputTokens ?? 0) > 1) return false;
  return !stop_details?.category || FREE_REFUSALS.includes(stop_details.category);
}

function readCompletion(body: unknown): Completion | undefined {
  const reply = Reply.safeParse(body).data;
  if (!reply) return undefined;
  return {
    text: reply.content.map((block) => (block.type === "text" ? block.text : "")).join(""),
    ending: ENDINGS.get(reply.stop_reason ?? "") ?? "broken_off",
    reasoned: reply.content.some((block) => block.type.endsWith("thinking")),
    free: isFreeRefusal(reply, body),
  };
}

function readUsage(body: unknown): Tokens | undefined {
  const usage = Usage.safeParse(body).data?.usage;
  if (!usage) return undefined;
  return {
    inputTokens: usage.input_tokens,
    cacheReadTokens: usage.cache_read_input_tokens ?? 0,
    cacheWriteTokens: usage.cache_creation_input_tokens ?? 0,
    outputTokens: usage.output_tokens,
  };
}

export function connect(profile: Profile, credentials: Credentials): Protocol {
  const client = new Anthropic({
    ...clientOptions(profile, credentials, DEFAULT_URL, /\/v1(\/messages)?\/?$/),
    webhookKey: null,
    // An environment variable can make the SDK's spans hold the prompt.
    openTelemetry: false,
  });
  const extra = { ...profile.body, ...effortFields(profile) };
  const toBody = ({ system, user }: Messages): Anthropic.MessageCreateParamsNonStreaming => ({
    ...extra,
    model: profile.model,
    max_tokens: profile.maxOutputTokens,
    system,
    messages: [{ role: "user", content: user }],
  });
  return { client, path: "/v1/messages", toBody, readCompletion, readUsage };
}
