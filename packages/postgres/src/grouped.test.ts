import { expect, test } from "vitest";
import { DatabaseUnavailable } from "./errors.ts";
import { grouped } from "./grouped.ts";

test("calls made together share a statement, and one bad value fails only its own call", async () => {
  const groups = [];
  const double = grouped(async (inputs) => {
    groups.push(inputs);
    if (inputs.includes(13)) throw new Error("bad value");
    return inputs.map((input) => input * 2);
  });
  expect(await Promise.all([1, 2, 3].map(double))).toEqual([2, 4, 6]);
  expect(groups).toEqual([[1, 2, 3]]);
  expect((await Promise.allSettled([12, 13, 14].map(double))).map((result) => result.value)).toEqual([
    24,
    undefined,
    28,
  ]);
});

test("a write waits out an outage", async () => {
  let tries = 0;
  const write = grouped(async (inputs) => {
    if (++tries < 3) throw new DatabaseUnavailable(new Error("away"));
    return inputs;
  });
  expect(await write("kept")).toBe("kept");
});
