import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Profile } from "@penstock/contracts";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { estimateDocument, estimateInput, loadProfiles, planDocument, worstCase } from "./plan.ts";
import { maxSummaryBytes } from "./prompt.ts";

const SETTINGS = {
  provider: "openai",
  model: "small",
  contextTokens: 1000,
  maxOutputTokens: 200,
  usdPerMillionTokens: { input: 1, output: 2 },
};
const profile = Profile.parse(SETTINGS);
const LINE = "The parcel left the depot on Monday.\n";

const prompts = (plan) => plan.value.steps.map((step) => step.prompt(plan.value.steps.map(() => "")));
const parts = (plan) => prompts(plan).flatMap(({ role, text }) => (role === "combine" ? [] : text));

const texts = fc
  .array(fc.tuple(fc.constantFrom(LINE, "word ", "😀", "漢字。", "x", "-", "\n\n", "é"), fc.nat(400)), {
    maxLength: 12,
  })
  .map((runs) => `Start ${runs.map(([run, times]) => run.repeat(times)).join("")}`);

test("a document that fits takes one call", () => {
  const plan = planDocument(profile, { text: LINE, instructions: "Be brief" }, 0);
  expect(prompts(plan)).toEqual([{ role: "whole", instructions: "Be brief", text: LINE }]);
});

test("parts fit the context, lose no text and split no character", () => {
  const property = fc.property(texts, (text) => {
    const plan = planDocument(profile, { text }, 0);
    expect(parts(plan).join("").replace(/\s/g, "")).toBe(text.replace(/\s/g, ""));
    for (const prompt of prompts(plan)) {
      expect(prompt.text).not.toMatch(/\p{Cs}/u);
      expect(estimateInput(prompt) + profile.maxOutputTokens).toBeLessThanOrEqual(profile.contextTokens);
    }
  });
  fc.assert(property, { seed: 1 });
});

test("each too_long halves the parts, until the document is refused", () => {
  const property = fc.property(texts, (text) => {
    let longest = Number.POSITIVE_INFINITY;
    for (let shrink = 0; ; shrink++) {
      const plan = planDocument(profile, { text }, shrink);
      if (!plan.ok) return void expect([shrink > 0, plan.reason.code]).toEqual([true, "provider_rejected"]);
      const now = Math.max(...parts(plan).map((part) => part.length));
      expect(now).toBeLessThanOrEqual(longest / 2);
      longest = now;
    }
  });
  fc.assert(property, { seed: 2, numRuns: 50 });
});

test("every summary feeds exactly one later step, in order and within that step's worst case", () => {
  const property = fc.property(fc.integer({ min: 100, max: 3000 }), (lines) => {
    const { steps } = planDocument(
      profile,
      { text: LINE.repeat(lines), instructions: "En français" },
      0,
    ).value;
    const summaries = [];
    const covered = [];
    for (const step of steps) {
      const prompt = step.prompt(summaries);
      expect(worstCase(profile, prompt).inputTokens).toBeLessThanOrEqual(step.worstCase.inputTokens);
      const sources = prompt.role === "combine" ? prompt.text.match(/\d+/g) : undefined;
      covered.push(sources?.flatMap((source) => covered[source]) ?? [covered.length]);
      summaries.push(String(summaries.length).padEnd(maxSummaryBytes(profile), "x"));
    }
    expect(covered.at(-1)).toEqual(parts({ value: { steps } }).map((_, index) => index));
  });
  fc.assert(property, { seed: 3, numRuns: 30 });
});

test("no request is planned larger than a minute's tokens", () => {
  const limited = { ...profile, contextTokens: 100_000, tokensPerMinute: 2000 };
  const sizes = prompts(planDocument(limited, { text: LINE.repeat(1000) }, 0)).map(estimateInput);
  expect(Math.max(...sizes) + limited.maxOutputTokens).toBeLessThanOrEqual(2000);
});

test("instructions that fill the context are named as the cause", () => {
  const plan = planDocument(profile, { text: LINE, instructions: LINE.repeat(100) }, 0);
  expect(plan.reason.message).toContain("instructions");
});

test("a dry run counts the calls of the plan, and less than their worst case", () => {
  const document = { text: LINE.repeat(500) };
  const { steps } = planDocument(profile, document, 0).value;
  const { calls, tokens } = estimateDocument(profile, document);
  expect(calls).toBe(steps.length);
  expect(tokens.inputTokens).toBeGreaterThan(500 * 8);
  expect(tokens.inputTokens).toBeLessThan(steps.reduce((sum, step) => sum + step.worstCase.inputTokens, 0));
});

async function load(text) {
  const folder = await mkdtemp(join(tmpdir(), "penstock-profiles-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  await writeFile(join(folder, "profiles.json"), text);
  return loadProfiles(join(folder, "profiles.json"));
}

test("a profiles file loads, also with a byte order mark, and no file means no profiles", async () => {
  expect(await load(`\ufeff${JSON.stringify({ fast: SETTINGS })}`)).toEqual({ fast: profile });
  expect(await loadProfiles(undefined)).toEqual({});
});

test.each([
  [
    { fast: { ...SETTINGS, usdPerMillionTokens: undefined } },
    /"fast", usdPerMillionTokens: a profile needs prices/,
  ],
  [{ fast: { ...SETTINGS, apiKey: "sk-secret" } }, /"fast": .*"apiKey"$/],
  [{ "Fast One": SETTINGS }, /"Fast One"/],
  [{ builtin: SETTINGS }, /"builtin" is taken/],
])("a bad profile is refused by name and field", async (profiles, message) => {
  await expect(load(JSON.stringify(profiles))).rejects.toThrow(message);
});

test("a file that is missing or not JSON is named, and not quoted", async () => {
  await expect(loadProfiles("no-such.json")).rejects.toThrow("no-such.json (ENOENT)");
  await expect(load('{\n"key": sk-secret}')).rejects.toThrow(/profiles\.json is not valid JSON(?!.*secret)/);
});
