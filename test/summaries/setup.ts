import { once } from "node:events";
import { mockProfile } from "@penstock/testkit/mock-profile";
import { startMockProvider } from "@penstock/testkit/mock-provider";
import { sum } from "@penstock/testkit/sum";
import { collect, startSystem, UNLIMITED } from "@penstock/testkit/system";
import { until } from "@penstock/testkit/until";
import { afterAll, beforeAll } from "vitest";

export const PRICES = { input: 0.15, cacheRead: 0.075, output: 0.6 };
const KEY = "key-that-no-log-may-show";

/**
 * A stack of two workers for one test file, with a provider of its own behind each named profile.
 * The returned object is filled in before the first test.
 */
export function useSummaries(profiles, env = {}) {
  const world = { providers: {} };
  beforeAll(async () => {
    const file = {};
    for (const [name, { mock, ...profile }] of Object.entries(profiles)) {
      const provider = await startMockProvider({ apiKey: KEY, ...mock });
      world.providers[name] = provider;
      const baseUrl = profile.provider === "anthropic" ? provider.anthropicUrl : provider.openaiUrl;
      const usual = { ...mockProfile(provider), model: "m", usdPerMillionTokens: PRICES };
      file[name] = { ...usual, baseUrl, apiKeyEnv: "TEST_KEY", ...profile };
    }
    world.system = await startSystem({
      workers: 2,
      profiles: file,
      env: { TEST_KEY: KEY, PENSTOCK_BACKOFF_MS: "20", ...env },
    });
    world.tenant = (profile, settings) => world.system.tenant({ ...UNLIMITED, profile, ...settings });
  });
  afterAll(async () => {
    await Promise.all(Object.values(world.providers).map((provider) => provider.close()));
    await world.system.stop();
  });
  return { world, key: KEY };
}

export const tickets = (count, name = "T") =>
  Array.from({ length: count }, (_, n) => ({
    ref: `${name}-${n}`,
    text: `${name}-${n} The parcel came a week late and the lid of the teapot was cracked. Please send another lid.`,
  }));

export const longText = (paragraphs) =>
  Array.from(
    { length: paragraphs },
    (_, n) => `Point ${n}. ${"We went through the plan once more and agreed on it. ".repeat(12)}`,
  ).join("\n\n");

export async function summarize(tenant, items, options) {
  const { id } = await tenant.submit({ kind: "summary", items, ...options });
  return settled(tenant, id);
}

export async function settled(tenant, id) {
  const batch = await tenant.wait(id);
  return {
    batch,
    items: await collect(tenant.batches.items(id)),
    entries: await collect(tenant.ledger.list({ batch: id })),
  };
}

export const tokensOf = (usage) =>
  usage.inputTokens + usage.cacheReadTokens + usage.cacheWriteTokens + usage.outputTokens;
export const billed = (records) => sum(records.map((record) => tokensOf(record.tokens)));

/** Waits through any block, for the batch's end. */
export const finished = (tenant, id) =>
  until("the batch to end", () => tenant.batches.get(id).then((batch) => batch.finishedAt && batch));

export const blocked = (tenant, id) =>
  until("the batch to be blocked", () =>
    tenant.batches.get(id).then((batch) => batch.status === "blocked" && batch),
  );

/** Makes the provider keep its answers until the returned function is called. */
export function holdAnswers(provider) {
  const answers = new EventTarget();
  const released = once(answers, "go");
  provider.behave(() => ({ is: "ok", until: released }));
  return () => answers.dispatchEvent(new Event("go"));
}
