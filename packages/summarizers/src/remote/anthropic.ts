import Anthropic, { type ClientOptions } from "@anthropic-ai/sdk";
import type { Tokens } from "@penstock/contracts";
import * as z from "zod";
import {
  type Completion,
  NO_KEY,
  OptionalCount,
  type Protocol,
  type ProtocolOptions,
  SDK_SETTINGS,
  TokenCount,
} from "./protocol.ts";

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

export function connect({ profile, apiKey, fetch }: ProtocolOptions): Protocol {
  // Given no key, the SDK would look for one in the environment and in the user's configuration folder.
  const client = new Anthropic({
    ...SDK_SETTINGS,
    fetch,
    baseURL: profile.baseUrl?.replace(/\/v1(\/messages)?\/?$/, "") ?? DEFAULT_URL,
    apiKey: apiKey ?? NO_KEY,
    webhookKey: null,
    // Its spans can be switched, from the environment, to hold the prompt.
    openTelemetry: false,
  });
  // Drops ANTHROPIC_CUSTOM_HEADERS, which may hold a key meant for another server. The field is left out
  // of the SDK's published types; a test holds it to its meaning.
  const { _options } = client as unknown as { _options: ClientOptions };
  _options.defaultHeaders = apiKey ? undefined : { authorization: null };
  return {
    send({ system, user }, fetchOptions) {
      const body: Anthropic.MessageCreateParamsNonStreaming = {
        model: profile.model,
        max_tokens: profile.maxOutputTokens,
        system,
        messages: [{ role: "user", content: user }],
      };
      // `messages.create` prints a warning for every call to a deprecated model, whatever the log level.
      return client.post("/v1/messages", { body, fetchOptions }).asResponse();
    },
    readCompletion,
    readUsage,
  };
}
