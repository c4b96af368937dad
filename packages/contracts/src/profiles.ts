import * as z from "zod";
import { PRICE_DECIMALS } from "./money/money.ts";
import type { Prices } from "./money/usage.ts";
import { Name } from "./presets.ts";

export const BUILTIN_PROFILE = "builtin";

const price = z
  .number()
  .nonnegative()
  .max(1_000_000)
  .refine((value) => Number(value.toFixed(PRICE_DECIMALS)) === value, "use at most six decimals");

const ProfilePrices = z
  .strictObject(
    { input: price, cacheRead: price.optional(), cacheWrite: price.optional(), output: price },
    { error: (issue) => (issue.input === undefined ? "a profile needs prices; they may be 0" : undefined) },
  )
  .transform(
    ({ input, cacheRead = input, cacheWrite = input, output }): Prices => ({
      input,
      cacheRead,
      cacheWrite,
      output,
    }),
  );

/** A model behind a provider's API, as the operator describes it in the PENSTOCK_PROFILES file. */
export const Profile = z
  .strictObject({
    provider: z.enum(["openai", "anthropic"]),
    model: z.string().min(1),
    baseUrl: z.url({ protocol: /^https?$/ }).optional(),
    apiKeyEnv: z.string().min(1).optional(),
    contextTokens: z.int().positive(),
    maxOutputTokens: z.int().positive(),
    requestsPerMinute: z.number().positive().optional(),
    tokensPerMinute: z.number().positive().optional(),
    concurrency: z.int().positive().optional(),
    timeoutSeconds: z.number().positive().max(3600).default(120),
    maxTokensField: z.enum(["max_tokens", "max_completion_tokens"]).optional(),
    usdPerMillionTokens: ProfilePrices,
  })
  .refine(
    (profile) => profile.contextTokens >= 4 * profile.maxOutputTokens,
    "contextTokens must be at least four times maxOutputTokens, or the summaries of parts cannot be combined",
  );
export type Profile = z.infer<typeof Profile>;

export const Profiles = z
  .record(Name, Profile)
  .refine((profiles) => !(BUILTIN_PROFILE in profiles), `the name "${BUILTIN_PROFILE}" is taken`);
export type Profiles = z.infer<typeof Profiles>;
