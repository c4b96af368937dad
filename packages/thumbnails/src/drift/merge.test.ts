import fc from "fast-check";
import { expect, test } from "vitest";
import { mergeByKey } from "./merge.ts";

const byBytes = (a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b));
const keys = (...letters) => fc.uniqueArray(fc.string({ unit: fc.constantFrom(...letters), maxLength: 3 }));

async function* inPages(sorted, size) {
  for (let start = 0; start < sorted.length; start += size)
    yield sorted.slice(start, start + size).map((key) => ({ key }));
}

test("every key is met once, with its partner if it has one, wherever the pages break", async () => {
  const size = fc.integer({ min: 1, max: 5 });
  await fc.assert(
    fc.asyncProperty(
      keys("a", "-", "/"),
      keys("a", "-", "/", "\uffff", "😀"),
      size,
      size,
      async (left, right, m, n) => {
        const met = [];
        for await (const pairs of mergeByKey(inPages(left.sort(byBytes), m), inPages(right.sort(byBytes), n)))
          met.push(...pairs.map((pair) => pair.map((side) => side?.key)));
        const all = [...new Set([...left, ...right])].sort(byBytes);
        expect(met).toEqual(
          all.map((key) => [left, right].map((side) => (side.includes(key) ? key : undefined))),
        );
      },
    ),
    { seed: 4 },
  );
});

test("a listing that breaks off fails the merge, and does not read as the store's end", async () => {
  async function* broken() {
    yield [{ key: "a" }];
    throw new Error("unreachable");
  }
  const met = [];
  const merge = async () => {
    for await (const pairs of mergeByKey(inPages(["a", "b"], 2), broken())) met.push(...pairs);
  };
  await expect(merge()).rejects.toThrow("unreachable");
  expect(met).toEqual([[{ key: "a" }, { key: "a" }]]);
});
