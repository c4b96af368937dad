import { text } from "node:stream/consumers";
import fc from "fast-check";
import { expect, test } from "vitest";
import { dollars, duration, number } from "./format.ts";
import { progressLine } from "./progress.ts";
import { table } from "./table.ts";
import { oneLine, printable, toJson } from "./text.ts";

test("users' text keeps its words and loses what a terminal would obey", () => {
  expect(printable("\x1b[31mred\x1b[0m\r\n\tcafé\x07\u202e")).toBe("red\n\tcafé");
  expect(oneLine("one\r\ntwo 😀😀", 10)).toBe("one two …");
  const anything = fc.string({
    unit: fc.oneof(fc.string({ unit: "binary-ascii" }), fc.constantFrom("\x9b", "\x1b[")),
  });
  const property = fc.property(anything, (given) => {
    expect(oneLine(given) + toJson(given)).not.toMatch(/\p{Cc}/u);
    expect(JSON.parse(toJson(given))).toBe(given);
  });
  fc.assert(property, { seed: 1 });
});

test("numbers and times are easy to read, and money is never rounded", () => {
  expect([0, 999, 1234567].map(number)).toEqual(["0", "999", "1,234,567"]);
  expect([0.26, 999.7, 59_700, 7_260_000].map(duration)).toEqual(["0.3 ms", "1 s", "1 min 0 s", "2 h 1 min"]);
  expect(["0", "1.5", "0.000000150001"].map(dollars)).toEqual(["$0.00", "$1.50", "$0.000000150001"]);
});

test("progress gives counts, rate and time left, and a bar never wraps", () => {
  const sample = { done: 500, total: 2000, detail: "3 rejected" };
  expect(progressLine("Thumbnails", sample, 20)).toBe(
    "Thumbnails: 500/2,000, 20/s, 1 min 15 s left, 3 rejected",
  );
  expect(progressLine("Thumbnails", sample, 0)).toBe("Thumbnails: 500/2,000, 3 rejected");
  expect(progressLine("Thumbnails", sample, 20, 80)).toMatch(/^Thumbnails █{5}░{15} 500\/2,000/);
  expect(progressLine("Thumbnails", sample, 20, 40)).toHaveLength(39);
});

test("a table lines up wide characters and keeps each row on its line", async () => {
  const columns = [
    { title: "ref", cell: (row) => row[0] },
    { title: "n", cell: (row) => row[1], right: true },
  ];
  const rows = [
    ["東京都", "1"],
    ["a\nb", "200"],
  ];
  expect(await text(table(columns, rows))).toBe("REF       N\n東京都    1\na b     200\n");
});
