import { setImmediate } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { FairBudget } from "./fair-budget.ts";

/** Claims whose work goes on until it is ended. A claim's tenant is the first letter of its name. */
function claimsOn(budget: FairBudget) {
  const running = new Map<string, { amount: number; end(): void }>();
  const work = (name, amount) => () =>
    new Promise((end) => running.set(name, { amount, end: () => end(name) }));
  return {
    running,
    claim: (name, amount, waitMs?) => budget.hold(name[0], amount, work(name, amount), waitMs),
    /** Ends these, and gives the names of those that run then. */
    async after(...names: string[]) {
      await setImmediate();
      for (const name of names) {
        running.get(name).end();
        running.delete(name);
      }
      await setImmediate();
      return [...running.keys()];
    },
  };
}

test("a tenant alone gets half, so that another need not wait", async () => {
  const { claim, after } = claimsOn(new FairBudget({ capacity: 100 }));
  for (const name of ["a1", "a2", "a3", "a4"]) claim(name, 25);
  claim("b1", 50);
  expect(await after()).toEqual(["a1", "a2", "b1"]);
});

test("tenants take turns, however much each has queued", async () => {
  const { claim, after } = claimsOn(new FairBudget({ capacity: 1 }));
  for (const name of ["a1", "a2", "a3", "b1", "b2", "c1"]) claim(name, 1);
  const order = await after();
  while (order.length < 6) order.push(...(await after(order.at(-1))));
  expect(order).toEqual(["a1", "b1", "c1", "a2", "b2", "a3"]);
});

test("small claims do not pass a large one, but go on when it gives up", async () => {
  const { claim, after } = claimsOn(new FairBudget({ capacity: 10 }));
  claim("a1", 5);
  const large = claim("b1", 99, 200);
  claim("c1", 1);
  expect(await after()).toEqual(["a1"]);
  expect(await large).toBeUndefined();
  expect(await after()).toEqual(["a1", "c1"]);
});

test("work that fails gives back what it held", async () => {
  const budget = new FairBudget({ capacity: 1 });
  await expect(budget.hold("a", 1, () => Promise.reject(new Error("broken")))).rejects.toThrow("broken");
  expect(await budget.hold("b", 1, async () => "ran", 0)).toBe("ran");
});

test("in any order of ending, every claim is granted and the capacity is never passed", async () => {
  const wishes = fc.array(fc.tuple(fc.constantFrom("a", "b", "c"), fc.nat(10), fc.nat()), { maxLength: 15 });
  const property = fc.asyncProperty(wishes, async (wanted) => {
    const { claim, after, running } = claimsOn(new FairBudget({ capacity: 10 }));
    const claims = wanted.map(([tenant, amount], n) => claim(tenant + n, amount));
    let names = await after();
    for (const [, , pick] of wanted) {
      expect([...running.values()].reduce((sum, { amount }) => sum + amount, 0)).toBeLessThanOrEqual(10);
      names = await after(names[pick % names.length]);
    }
    expect(await Promise.all(claims)).not.toContain(undefined);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});
