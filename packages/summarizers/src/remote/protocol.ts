import type { Profile, Tokens } from "@penstock/contracts";
import * as z from "zod";
import type { Messages } from "../prompt.ts";
import type { ExchangeInit, Transport } from "./transport.ts";

/** A successful reply, in the same words for every provider. */
export interface Completion {
  text: string;
  ending: "finished" | "output_cap" | "context_full" | "refused" | "broken_off";
  /** The model wrote reasoning, which counts against the output cap. */
  reasoned: boolean;
}

/** What differs between providers' APIs. */
export interface Protocol {
  send(messages: Messages, fetchOptions: ExchangeInit): Promise<unknown>;
  readCompletion(body: unknown): Completion | undefined;
  /** Apart from the completion, so that a reply without one is still charged as measured. */
  readUsage(body: unknown): Tokens | undefined;
}

export interface ProtocolOptions {
  profile: Profile;
  /** Absent for a server that wants none. */
  apiKey: string | undefined;
  fetch: Transport["fetch"];
}

/** The SDKs' own deadline never fires before the transport's. Set, so that neither derives one. */
export const SDK_SETTINGS = { maxRetries: 0, logLevel: "off", timeout: 2 * 3600 * 1000 } as const;

/** The SDKs insist on a key, even when told to send none. */
export const NO_KEY = "none";

/** Bounded, so that a broken server's count cannot overflow a column. */
export const TokenCount = z.int().min(0).max(100_000_000);
export const OptionalCount = TokenCount.nullish().catch(undefined);
