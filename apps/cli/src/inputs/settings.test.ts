import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../../fixtures/folder.ts";
import { readSettings } from "./settings.ts";

test("files, JSON, assignments and flags merge, and what is not named is left out", async () => {
  const root = await folderWith({ "s.json": '\uFEFF{"profiles": ["old"], "budget": {"tokens": 5}}' });
  const words = [
    join(root, "s.json"),
    '{"retention": {"reason": "a=b"}}',
    "retention.owner=42",
    "budget.tokens=none",
  ];
  expect(await readSettings(words, { perSecond: "0.5", budgetUsd: "12.50", profiles: "a, b" })).toEqual({
    limits: { thumbnail: { perSecond: 0.5 }, summary: { perSecond: 0.5 } },
    budget: { tokens: null, usd: 12.5 },
    profiles: ["a", "b"],
    retention: { reason: "a=b", owner: "42" },
  });
});

test.each([
  ["limits.thumbnail.persecond=2", /persecond/],
  ["budget.usd=", /budget\.usd/],
  ["budget.tokens=1,000", /budget\.tokens/],
  ["{budget: 1}", /not JSON/],
  ["fast", /path=value/],
])("the setting %s is refused with its cause", async (word, cause) => {
  await expect(readSettings([word], {})).rejects.toThrow(cause);
});
