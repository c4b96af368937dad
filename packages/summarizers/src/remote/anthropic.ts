import Anthropic from "@anthropic-ai/sdk";
import type { Profile, Tokens } from "@penstock/contracts";
import * as z from "zod";
import type { Messages } from "../prompt.ts";
import { type Completion, clientOptions, OptionalCount, type Protocol, TokenCount } from "./protocol.ts";

const DEFAULT_URL = "https://api.anthropic.com";

const Reply = z.object({
  content: z.array(z.object({ type: z.string(), text: z.string().optional() })),
  stop_reason: z.string().nullish(),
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

function readCompletion(body: unknown): Completion | undefined {
  const reply = Reply.safeParse(body).data;
  if (!reply) return undefined;
  return {
    text: reply.content.map((block) => (block.type === "text" ? block.text : "")).join(""),
    ending: ENDINGS.get(reply.stop_reason ?? "") ?? "broken_off",
    reasoned: reply.content.some((block) => block.type.endsWith("thinking")),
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

export function connect(profile: Profile, apiKey: string | undefined): Protocol {
  const client = new Anthropic({
    ...clientOptions(profile, apiKey),
    baseURL: profile.baseUrl?.replace(/\/v1(\/messages)?\/?$/, "") ?? DEFAULT_URL,
    webhookKey: null,
    // An environment variable can make the SDK's spans hold the prompt.
    openTelemetry: false,
  });
  const toBody = ({ system, user }: Messages): Anthropic.MessageCreateParamsNonStreaming => ({
    model: profile.model,
    max_tokens: profile.maxOutputTokens,
    system,
    messages: [{ role: "user", content: user }],
  });
  return { client, path: "/v1/messages", toBody, readCompletion, readUsage };
}
