import { setImmediate } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { createBodyMemory } from "./body-memory.ts";

const [POOL, PASSES, LARGEST] = [1000, 2, 400];

test("bodies never hold more than the pool and the passes, and all are read in the end", async () => {
  const sizes = fc.array(fc.integer({ min: 1, max: LARGEST }), { minLength: 1, maxLength: 4 });
  const bodies = fc.array(fc.tuple(fc.constantFrom("a", "b", "c", "d", "e"), sizes), { maxLength: 60 });
  await fc.assert(
    fc.asyncProperty(bodies, async (wanted) => {
      const memory = createBodyMemory(POOL, PASSES);
      let held = 0;
      await Promise.all(
        wanted.map(async ([tenant, steps]) => {
          const body = memory.open(tenant);
          let own = 0;
          for (const bytes of steps.toSorted((a, b) => a - b)) {
            await body.resize(bytes);
            held += bytes - own;
            own = bytes;
            expect(held).toBeLessThanOrEqual(POOL + PASSES * LARGEST);
            await setImmediate();
          }
          held -= own;
          body.release();
        }),
      );
      expect(memory.open("a").tryResize(POOL / 4)).toBe(true);
    }),
    { seed: 1 },
  );
});

test("a tenant whose bodies never end leaves room for another, who also gets the next pass", async () => {
  const memory = createBodyMemory(POOL, PASSES);
  const stuck = Array.from({ length: 50 }, () => memory.open("stuck"));
  for (const body of stuck) void body.resize(100);
  expect([memory.isWaiting("stuck"), memory.open("other").tryResize(100)]).toEqual([true, true]);

  void memory.open("other").resize(LARGEST);
  expect(memory.isWaiting("other")).toBe(true);
  // The first two are in the pool, and the next two have the passes.
  stuck[2].release();
  expect(memory.isWaiting("other")).toBe(false);
});
