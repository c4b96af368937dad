import type Anthropic from "@anthropic-ai/sdk";
import type { Profile, Tokens } from "@penstock/contracts";
import type OpenAI from "openai";
import * as z from "zod";
import type { Messages } from "../prompt.ts";

/** A successful reply, in the same words for every provider. */
export interface Completion {
  text: string;
  ending: "finished" | "output_cap" | "context_full" | "refused" | "broken_off";
  /** The model wrote reasoning, which counts against the output cap. */
  reasoned: boolean;
}

/** What differs between providers' APIs. */
export interface Protocol {
  /** The provider's SDK, set up with the profile's server and key. */
  client: OpenAI | Anthropic;
  /** Where a prompt is posted, under the client's base URL. */
  path: string;
  toBody(messages: Messages): object;
  readCompletion(body: unknown): Completion | undefined;
  /** Usage is read separately, so that a reply with no completion is still charged as measured. */
  readUsage(body: unknown): Tokens | undefined;
}

/** The options that both SDKs take. `apiKey` is undefined for a server that wants no key. */
export function clientOptions(profile: Profile, apiKey: string | undefined) {
  // The SDKs have no option to ignore these variables, which may hold a key meant for another server.
  delete process.env.OPENAI_CUSTOM_HEADERS;
  delete process.env.ANTHROPIC_CUSTOM_HEADERS;
  return {
    // Given no key, an SDK looks for one elsewhere. So it gets a placeholder, and is told not to send it.
    apiKey: apiKey ?? "none",
    defaultHeaders: apiKey ? {} : { authorization: null },
    timeout: Math.ceil(profile.timeoutSeconds) * 1000,
    fetchOptions: { redirect: "manual" },
    maxRetries: 0,
    logLevel: "off",
  } as const;
}

/** Bounded, so that a broken server's count cannot overflow a column. */
export const TokenCount = z.int().min(0).max(100_000_000);
export const OptionalCount = TokenCount.nullish().catch(undefined);
