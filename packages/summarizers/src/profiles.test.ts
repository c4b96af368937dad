import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Profile, pricesFor } from "@penstock/contracts";
import { expect, onTestFinished, test } from "vitest";
import { estimateDocument, loadProfiles, summaryFacts } from "./plan.ts";

const SETTINGS = {
  provider: "openai",
  model: "small",
  contextTokens: 8000,
  maxOutputTokens: 100,
  usdPerMillionTokens: { input: 1, output: 2 },
};

const tier = (aboveTokens, input, output) => ({ aboveTokens, usdPerMillionTokens: { input, output } });
const profileWith = (changes) => Profile.parse({ ...SETTINGS, ...changes });

async function load(changesByName) {
  const folder = await mkdtemp(join(tmpdir(), "penstock-profiles-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  const profiles = Object.entries(changesByName).map(([name, changes]) => [
    name,
    { ...SETTINGS, ...changes },
  ]);
  await writeFile(join(folder, "profiles.json"), JSON.stringify(Object.fromEntries(profiles)));
  return loadProfiles(join(folder, "profiles.json"));
}

test.each([
  "model",
  "messages",
  "system",
  "max_tokens",
  "max_completion_tokens",
  "n_predict",
  "n",
  "stream",
  "tools",
  "fallbacks",
])("body cannot set %s, at the top or inside extra_body", async (field) => {
  await expect(load({ a: { body: { [field]: null } } })).rejects.toThrow(`body.${field}: budgets rely`);
  await expect(load({ a: { body: { extra_body: { [field]: 2 } } } })).rejects.toThrow(
    `body.extra_body.${field}: budgets`,
  );
});

test.each([
  [{ maxWords: 101 }, /maxWords: .*maxOutputTokens/],
  [{ provider: "anthropic", effort: "minimal" }, /effort: Anthropic has no/],
  [{ effort: "low", body: { reasoning_effort: "high" } }, /effort: body sets the same/],
  [{ headers: { "Content-Length": "1" } }, /headers.Content-Length: Penstock sets/],
  [{ headers: { "Authorization: Bearer hush": "" } }, /headers: a header's name/],
  [{ headers: { "api-key": "hush\nhush" } }, /headers.api-key: .*printable ASCII/],
  [{ headers: { "api-key": { value: "hush" } } }, /headers.api-key: /],
  [{ priceTiers: [tier(200, 2, 4), tier(100, 3, 6)] }, /priceTiers: list tiers/],
  [{ priceTiers: [tier(100, 2, 1)] }, /priceTiers: list tiers/],
  [{ priceTiers: [{ aboveTokens: 100 }] }, /priceTiers.0.usdPerMillionTokens: /],
  [{ priceTiers: [tier(100, -1, 4)] }, /priceTiers.0.usdPerMillionTokens.input: /],
  [{ fallback: "nobody" }, /"a", fallback: there is no profile "nobody"/],
  [{ fallback: "constructor" }, /there is no profile "constructor"/],
  [{ fallback: "a" }, /cycle: a, a/],
])("the profile %j is refused by field, and no secret is quoted", async (changes, message) => {
  const error = await load({ a: changes }).catch(String);
  expect(error).toMatch(message);
  expect(error).not.toContain("hush");
});

test("fallbacks may form a chain that ends in builtin, but no cycle", async () => {
  const chain = { a: { fallback: "b" }, b: { fallback: "c" } };
  expect((await load({ ...chain, c: { fallback: "builtin" } })).a.fallback).toBe("b");
  await expect(load({ ...chain, c: { fallback: "b" } })).rejects.toThrow("cycle: b, c, b");
});

test("a prompt above a tier's size puts the whole call at its prices", () => {
  const profile = profileWith({ priceTiers: [tier(100, 2, 4), tier(200, 3, 6)] });
  expect([0, 100, 101, 200, 201].map((tokens) => pricesFor(profile, tokens).output)).toEqual([2, 2, 4, 4, 6]);
  expect(pricesFor(profile, 101)).toEqual({ input: 2, cacheRead: 2, cacheWrite: 2, output: 4 });
  const document = { text: "The parcel is late. ".repeat(100) };
  expect(estimateDocument(profile, document).cost).toBe(
    3n * estimateDocument(profileWith({}), document).cost,
  );
});

test("the facts behind stored summaries stay as they are, whatever changes that does not change a summary", () => {
  const harmless = {
    headers: { "x-key": "hush" },
    fallback: "builtin",
    priceTiers: [tier(9, 2, 4)],
    body: {},
  };
  expect(summaryFacts(profileWith(harmless))).toEqual(["small", 100]);
  expect(JSON.stringify(summaryFacts(undefined))).toBe('["builtin",null]');
});

test("effort, maxWords and body each change the facts, and the order of body's fields does not", () => {
  const facts = (changes) => JSON.stringify(summaryFacts(profileWith(changes)));
  const variants = [
    {},
    { effort: "none" },
    { effort: "low" },
    { maxWords: 9 },
    { body: { seed: 0 } },
    { body: { seed: 1 } },
  ];
  expect(new Set(variants.map(facts)).size).toBe(variants.length);
  expect(facts({ body: { a: 1, b: { c: 2, d: 3 } } })).toBe(facts({ body: { b: { d: 3, c: 2 }, a: 1 } }));
});
