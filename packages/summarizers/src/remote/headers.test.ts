import { afterEach, expect, test, vi } from "vitest";
import { readLimits, readRetryAfter } from "./headers.ts";

afterEach(() => vi.useRealTimers());

test.each([
  [{ "retry-after-ms": "250.5", "retry-after": "9" }, 251],
  [{ "retry-after": "1.5" }, 1500],
  [{ "retry-after": "Mon, 03 Mar 2025 10:00:30 GMT" }, 30_000],
  [{ "retry-after": "Mon, 03 Mar 2025 09:00:00 GMT" }, 0],
  [{ "retry-after": "99999999" }, 86_400_000],
  [{ "retry-after": "-1" }, undefined],
  [{ "retry-after": "soon" }, undefined],
])("the headers %j ask for a wait of %s ms", (headers, ms) => {
  vi.setSystemTime("2025-03-03T10:00:00Z");
  expect(readRetryAfter(headers)).toBe(ms);
});

test("resets are durations or times, and a limit that is not a positive number is none", () => {
  vi.setSystemTime("2025-03-03T10:00:00Z");
  expect(
    readLimits({
      "x-ratelimit-limit-requests": "500",
      "x-ratelimit-remaining-requests": "0",
      "x-ratelimit-reset-requests": "6m1.5s20ms",
      "x-ratelimit-limit-tokens": "-1",
      "x-ratelimit-remaining-tokens": "-1",
      "anthropic-ratelimit-output-tokens-limit": "8000",
      "anthropic-ratelimit-output-tokens-remaining": "7000",
      "anthropic-ratelimit-output-tokens-reset": "2025-03-03T10:00:07Z",
    }),
  ).toEqual({
    requests: { limit: 500, remaining: 0, resetMs: 361_520 },
    outputTokens: { limit: 8000, remaining: 7000, resetMs: 7000 },
  });
});
