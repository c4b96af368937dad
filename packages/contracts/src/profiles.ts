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

/** A prompt of more than `aboveTokens`, cached ones included, puts the whole call at these prices. */
const PriceTier = z.strictObject({ aboveTokens: z.int().positive(), usdPerMillionTokens: ProfilePrices });

/** These frame the request and its reply, so the HTTP client sets them. */
const FRAMING_HEADER =
  /^(host|connection|keep-alive|upgrade|expect|transfer-encoding|accept-encoding|content-(length|type|encoding))$/i;

/** No message quotes a name or a value, since either may be a pasted secret. */
const ExtraHeaders = z
  .record(z.string(), z.unknown())
  .refine(
    (headers) => Object.keys(headers).every((name) => /^[\w-]+$/.test(name)),
    "a header's name has only letters, digits, - and _",
  )
  .pipe(
    z.record(
      z.string().refine((name) => !FRAMING_HEADER.test(name), "Penstock sets this header itself"),
      z.union(
        [z.string().regex(/^[ -~]+$/, "use printable ASCII"), z.strictObject({ env: z.string().min(1) })],
        'give printable ASCII, or {"env": "VARIABLE"}',
      ),
    ),
  );

/** A call's hold covers one answer of one model, to Penstock's prompt, within the cap. These would change that. */
const RESERVED_FIELDS = new Set(
  [
    ["model", "models", "fallbacks"],
    ["messages", "system", "prompt", "documents", "chat_template", "response_format", "format"],
    ["tools", "functions", "mcp_servers", "plugins", "web_search_options", "prediction"],
    [
      "max_tokens",
      "max_completion_tokens",
      "max_output_tokens",
      "max_new_tokens",
      "n_predict",
      "num_predict",
    ],
    ["n", "n_cmpl", "best_of", "stream", "stream_options"],
  ].flat(),
);

/** Servers and gateways read more request fields from inside these. */
const NESTING_FIELDS = ["extra_body", "options", "output_config"];

function reservedPaths(fields: unknown): string[][] {
  return Object.entries(fields ?? {}).flatMap(([name, value]) => {
    if (RESERVED_FIELDS.has(name)) return [[name]];
    return NESTING_FIELDS.includes(name) ? reservedPaths(value).map((path) => [name, ...path]) : [];
  });
}

const ExtraBody = z.record(z.string(), z.json()).superRefine((body, context) => {
  for (const path of reservedPaths(body)) {
    context.addIssue({ code: "custom", path, message: "budgets rely on this field, so body cannot set it" });
  }
});

/** A model behind a provider's API, as the operator describes it in the PENSTOCK_PROFILES file. */
const ProfileFields = z.strictObject({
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
  priceTiers: z.array(PriceTier).optional(),
  effort: z.enum(["none", "minimal", "low", "medium", "high", "xhigh", "max"]).optional(),
  maxWords: z.int().positive().optional(),
  headers: ExtraHeaders.optional(),
  body: ExtraBody.optional(),
  fallback: Name.optional(),
});
export type Profile = z.infer<typeof ProfileFields>;

/** The request fields that say a profile's `effort` in its provider's API. */
export function effortFields({ provider, effort }: Profile): Record<string, unknown> {
  if (!effort) return {};
  if (provider === "openai") return { reasoning_effort: effort };
  return effort === "none" ? { thinking: { type: "disabled" } } : { output_config: { effort } };
}

/** A hold is priced at the largest that its prompt can be, which is safe only if prices never fall with size. */
function tiersRise({ usdPerMillionTokens, priceTiers = [] }: Profile): boolean {
  return priceTiers.every((tier, index) => {
    const below = priceTiers[index - 1] ?? { aboveTokens: 0, usdPerMillionTokens };
    const buckets = Object.keys(usdPerMillionTokens) as (keyof Prices)[];
    return (
      tier.aboveTokens > below.aboveTokens &&
      buckets.every((bucket) => tier.usdPerMillionTokens[bucket] >= below.usdPerMillionTokens[bucket])
    );
  });
}

export const Profile = ProfileFields.refine(
  (profile) => profile.contextTokens >= 4 * profile.maxOutputTokens,
  "contextTokens must be at least four times maxOutputTokens, or the summaries of parts cannot be combined",
)
  .refine(({ maxWords = 0, maxOutputTokens }) => maxWords <= maxOutputTokens, {
    path: ["maxWords"],
    error: "that many words do not fit in maxOutputTokens",
  })
  .refine(({ provider, effort }) => provider !== "anthropic" || effort !== "minimal", {
    path: ["effort"],
    error: 'Anthropic has no "minimal"; use "none" or "low"',
  })
  .refine(
    (profile) => Object.keys(effortFields(profile)).every((name) => profile.body?.[name] === undefined),
    {
      path: ["effort"],
      error: "body sets the same request field; keep one of the two",
    },
  )
  .refine(tiersRise, {
    path: ["priceTiers"],
    error: "list tiers by rising aboveTokens, with no price below that of the tier before",
  });

/** The prices of a call whose prompt has this many tokens, cached ones included. */
export function pricesFor(profile: Profile, promptTokens: number): Prices {
  const tier = profile.priceTiers?.findLast(({ aboveTokens }) => promptTokens > aboveTokens);
  return (tier ?? profile).usdPerMillionTokens;
}

function fallbackProblem(profiles: Record<string, Profile>, name: string): string | undefined {
  const fallback = profiles[name]?.fallback;
  if (fallback === undefined || fallback === BUILTIN_PROFILE) return undefined;
  if (!Object.hasOwn(profiles, fallback)) return `there is no profile "${fallback}"`;
  const chain = [name];
  let next: string | undefined = fallback;
  for (; next !== undefined && !chain.includes(next); next = profiles[next]?.fallback) chain.push(next);
  return next === name ? `the fallbacks form a cycle: ${[...chain, name].join(", ")}` : undefined;
}

export const Profiles = z
  .record(Name, Profile)
  .refine((profiles) => !(BUILTIN_PROFILE in profiles), `the name "${BUILTIN_PROFILE}" is taken`)
  .superRefine((profiles, context) => {
    for (const name of Object.keys(profiles)) {
      const message = fallbackProblem(profiles, name);
      if (message) context.addIssue({ code: "custom", path: [name, "fallback"], message });
    }
  });
export type Profiles = z.infer<typeof Profiles>;
