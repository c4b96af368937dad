import type { CallRequest, Share } from "@penstock/billing";
import {
  BUILTIN_PROFILE,
  NO_TOKENS,
  type Picodollars,
  type Prices,
  type Profile,
  type Profiles,
  pricesFor,
  promptTokens,
  type Result,
  type Tokens,
  tariff,
} from "@penstock/contracts";
import { createBuiltin, createProvider, type Provider } from "@penstock/summarizers";
import {
  type Document,
  estimateTokens,
  type Plan,
  planDocument,
  type Step,
} from "@penstock/summarizers/plan";

/** A profile, ready to be called. */
export interface Model {
  profileName: string;
  /** Undefined for `builtin`, which has no limits to share. */
  profile: Profile | undefined;
  name: string;
  provider: Provider;
  /** A provider may have billed a call whose answer was lost. `builtin` has not. */
  outcomeIfLost: CallRequest["outcomeIfLost"];
  /** Those of a call whose prompt has this many tokens. */
  pricesAt(promptTokens: number): Prices;
  costOf(tokens: Tokens): Picodollars;
  holdFor(step: Step): Share;
  plan(document: Document, shrink: number): Result<Plan>;
}

const FREE: Prices = { input: 0, cacheRead: 0, cacheWrite: 0, output: 0 };

type Tariff = (tokens: Tokens) => Picodollars;

function priced(pricesAt: Model["pricesAt"]): Pick<Model, "pricesAt" | "costOf" | "holdFor"> {
  const tiers = new Map<Prices, { cost: Tariff; costAtWorst: Tariff }>();
  function tierAt(promptSize: number): { cost: Tariff; costAtWorst: Tariff } {
    const prices = pricesAt(promptSize);
    const tier = tiers.get(prices) ?? {
      cost: tariff(prices),
      // Any input token may turn out to be of the dearest kind.
      costAtWorst: tariff({ ...prices, input: Math.max(prices.input, prices.cacheRead, prices.cacheWrite) }),
    };
    tiers.set(prices, tier);
    return tier;
  }
  return {
    pricesAt,
    costOf: (tokens) => tierAt(promptTokens(tokens)).cost(tokens),
    holdFor: ({ worstCase }) => ({
      tokens: worstCase.inputTokens + worstCase.outputTokens,
      cost: tierAt(worstCase.inputTokens).costAtWorst({ ...NO_TOKENS, ...worstCase }),
    }),
  };
}

/** `builtin` takes any length at once, and an extract is never longer than its text. */
function planForBuiltin({ text, instructions }: Document): Result<Plan> {
  const tokens = estimateTokens(text);
  const step: Step = {
    worstCase: { inputTokens: tokens, outputTokens: tokens },
    prompt: () => ({ role: "whole", instructions, text }),
  };
  return { ok: true, value: { steps: [step] } };
}

export async function openModels(profiles: Profiles, env: NodeJS.ProcessEnv): Promise<Map<string, Model>> {
  const builtin: Model = {
    profileName: BUILTIN_PROFILE,
    profile: undefined,
    name: BUILTIN_PROFILE,
    provider: createBuiltin(),
    outcomeIfLost: "unbilled",
    plan: planForBuiltin,
    ...priced(() => FREE),
  };
  const remote = await Promise.all(
    Object.entries(profiles).map(
      async ([profileName, profile]): Promise<Model> => ({
        profileName,
        profile,
        name: profile.model,
        provider: await createProvider(profile, env),
        outcomeIfLost: "unknown",
        plan: (document, shrink) => planDocument(profile, document, shrink),
        ...priced((tokens) => pricesFor(profile, tokens)),
      }),
    ),
  );
  return new Map([builtin, ...remote].map((model) => [model.profileName, model]));
}
