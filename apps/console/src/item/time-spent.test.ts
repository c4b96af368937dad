import { expect, test } from "vitest";
import { explain, periodsOf } from "./time-spent.ts";

const at = (ms: number) => new Date(ms).toISOString();
const life = (nowMs: number, ...changes: [number, string][]) =>
  periodsOf({ transitions: changes.map(([ms, state]) => ({ at: at(ms), state })) }, at(nowMs));

test("an item that still waits is said to have waited until now", () => {
  expect(explain(life(90_000, [0, "pending"]), [])).toBe(
    "Of 1 min 30 s in all, it spent 1 min 30 s waiting in the queue.",
  );
});

test("the time that an item lay failed before a retry is not counted as slow", () => {
  const periods = life(
    1e9,
    [0, "pending"],
    [100, "running"],
    [200, "failed"],
    [9e6, "pending"],
    [9e6 + 300, "cancelled"],
  );
  expect(explain(periods, [])).toBe("Of 500 ms in all, it spent 400 ms waiting in the queue.");
});

test("a slow attempt is put down to its slowest stage, or to the wait before one", () => {
  const periods = life(1e9, [0, "running"], [900, "succeeded"]);
  const attempt = (fetchMs: number) => ({
    startedAt: at(0),
    endedAt: at(900),
    stages: [
      { name: "fetch", startMs: 0, durationMs: fetchMs },
      { name: "decode", startMs: 800, durationMs: 100 },
    ],
  });
  expect(explain(periods, [attempt(790)])).toMatch(/and 790 ms of that in fetch\.$/);
  expect(explain(periods, [attempt(200)])).toMatch(/and 600 ms of that waiting before decode\.$/);
});
