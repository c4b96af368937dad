import type Anthropic from "@anthropic-ai/sdk";
import type { Profile, Tokens } from "@penstock/contracts";
import type OpenAI from "openai";
import * as z from "zod";
import type { Messages } from "../prompt.ts";
import type { Credentials } from "./credentials.ts";

/** A successful reply, in the same words for every provider. */
export interface Completion {
  text: string;
  ending: "finished" | "output_cap" | "context_full" | "refused" | "broken_off";
  /** The model wrote reasoning, which counts against the output cap. */
  reasoned: boolean;
  /** The reply reports usage that the provider does not charge for. */
  free?: boolean;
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

/** The options that both SDKs take. `endpoint` matches the end of a `baseUrl` that the SDK adds itself. */
export function clientOptions(
  profile: Profile,
  { apiKey, headers }: Credentials,
  defaultUrl: string,
  endpoint: RegExp,
) {
  const { origin, pathname, searchParams } = new URL(profile.baseUrl ?? defaultUrl);
  // The SDKs have no option to ignore these variables, which may hold a key meant for another server.
  delete process.env.OPENAI_CUSTOM_HEADERS;
  delete process.env.ANTHROPIC_CUSTOM_HEADERS;
  return {
    // The SDKs append their paths to the base URL as text, so a query such as Azure's is given separately.
    baseURL: origin + pathname.replace(endpoint, ""),
    defaultQuery: Object.fromEntries(searchParams),
    // Given no key, an SDK looks for one elsewhere. So it gets a placeholder, and is told not to send it.
    apiKey: apiKey ?? "none",
    defaultHeaders: apiKey ? headers : { authorization: null, ...headers },
    timeout: Math.ceil(profile.timeoutSeconds) * 1000,
    fetchOptions: { redirect: "manual" },
    maxRetries: 0,
    logLevel: "off",
  } as const;
}

/** Bounded, so that a broken server's count cannot overflow a column. */
export const TokenCount = z.int().min(0).max(100_000_000);
export const OptionalCount = TokenCount.nullish().catch(undefined);
