import fc from "fast-check";
import { expect, test } from "vitest";
import { decide, isSuspect, RetryEnv } from "./outcome.ts";

const policy = RetryEnv.parse({});
const fresh = { id: "a", attempt: 1, failures: 0, losses: 0, rateLimitedMs: null };
const reason = { code: "source_unavailable", message: "" };
const retry = (cause, retryAfterMs) => ({ is: "retry", cause, reason, retryAfterMs });
const causes = fc.array(fc.constantFrom("failure", "loss", "rate_limit", "wait"), {
  maxLength: 2000,
  size: "large",
});

test("an item fails at its fifth failure, however many waits and rate limits come between", () => {
  fc.assert(
    fc.property(causes, (history) => {
      let item = fresh;
      let counted = 0;
      for (const cause of history) {
        const finish = decide(item, retry(cause), policy);
        if (cause === "failure" || cause === "loss") counted++;
        expect(finish).toMatchObject({ failures: counted, state: counted === 5 ? "failed" : "retryable" });
        if (counted === 5) return;
        expect(finish.delayMs).toBeLessThanOrEqual(60_000);
        item = { ...item, attempt: item.attempt + 1, failures: finish.failures, losses: finish.losses };
      }
    }),
    { seed: 1 },
  );
});

test("backoff doubles, with jitter over its upper half", () => {
  const delays = (jitter) =>
    [0, 1, 2, 3].map((failures) => decide({ ...fresh, failures }, retry("failure"), policy, jitter).delayMs);
  expect(delays(0)).toEqual([1000, 2000, 4000, 8000]);
  expect(delays(1)).toEqual([2000, 4000, 8000, 16_000]);
});

test("a stated Retry-After wins over backoff", () => {
  expect(decide(fresh, retry("rate_limit", 90_000), policy).delayMs).toBe(90_000);
});

test("being rate limited counts as a failure only after a day of it", () => {
  const failuresAfter = (hours) =>
    decide({ ...fresh, rateLimitedMs: hours * 3_600_000 }, retry("rate_limit"), policy).failures;
  expect([failuresAfter(23), failuresAfter(25)]).toEqual([0, 1]);
});

test("an item is run apart from other suspects before its last failure", () => {
  for (const PENSTOCK_MAX_FAILURES of [2, 3, 5, 20]) {
    expect(isSuspect(0, { ...policy, PENSTOCK_MAX_FAILURES })).toBe(false);
    expect(isSuspect(PENSTOCK_MAX_FAILURES - 1, { ...policy, PENSTOCK_MAX_FAILURES })).toBe(true);
  }
});
