import fc from "fast-check";
import { expect, test } from "vitest";
import { Profile } from "../profiles.ts";
import { formatUsd, parseUsd, tariff } from "./money.ts";

const seeded = { seed: 1 };
const tokens = fc.record({
  inputTokens: fc.nat(),
  cacheReadTokens: fc.nat(),
  cacheWriteTokens: fc.nat(),
  outputTokens: fc.nat(),
});
const microdollars = fc.nat(1_000_000_000);

test("an amount survives being written and read", () => {
  fc.assert(
    fc.property(fc.bigInt(0n, 10n ** 26n), (amount) => parseUsd(formatUsd(amount)) === amount),
    seeded,
  );
});

test.each([
  [0.1, "0.1"],
  [1e-7, "0.0000001"],
  [1234567.89, "1234567.89"],
  ["20.50", "20.5"],
  [0, "0"],
])("a budget of %s dollars is exactly %s", (amount, text) => {
  expect(formatUsd(parseUsd(amount))).toBe(text);
});

test("a cost is tokens times prices, with nothing rounded", () => {
  fc.assert(
    fc.property(tokens, fc.tuple(microdollars, microdollars, microdollars, microdollars), (used, micro) => {
      const [input, cacheRead, cacheWrite, output] = micro.map((price) => price / 1e6);
      const counts = [used.inputTokens, used.cacheReadTokens, used.cacheWriteTokens, used.outputTokens];
      const exact = counts.reduce((sum, count, n) => sum + BigInt(count) * BigInt(micro[n]), 0n);
      expect(tariff({ input, cacheRead, cacheWrite, output })(used)).toBe(exact);
    }),
    seeded,
  );
});

test("a price that a whole number of picodollars cannot express is refused", () => {
  const profile = { provider: "openai", model: "m", contextTokens: 1000, maxOutputTokens: 100 };
  expect(() => Profile.parse({ ...profile, usdPerMillionTokens: { input: 0.0000001, output: 1 } })).toThrow(
    "six decimals",
  );
});
