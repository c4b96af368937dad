import fc from "fast-check";
import { expect, test } from "vitest";
import { limits, read } from "../../fixtures/files.ts";
import { Positions } from "./positions.ts";

test("a ref's images are ordered across the whole file, and pages keep the file's order", async () => {
  const rows = Array.from(
    { length: 2500 },
    (_, index) => `p${index % 1250},https://h/${index},${index < 1250 ? 2 : 1}`,
  );
  const { pages, drafts } = await read(`id,url,position\n${rows.join("\n")}`);
  expect(pages.map((page) => page.length)).toEqual([1000, 1000, 500]);
  expect(drafts.map(({ ref, url, position }) => `${ref},${url},${position}`)).toEqual(rows);
});

test("pages of long documents stay small", async () => {
  const { pages } = await read(`text\n${`${"x".repeat(1_000_000)}\n`.repeat(5)}`, { kind: "summary" });
  expect(pages.map((page) => page.length)).toEqual([2, 2, 1]);
});

test("each ref's distinct sources are numbered from 1 by their best rank, then by file order", () => {
  const entry = fc.record({
    ref: fc.constantFrom("a", "b", "ab"),
    source: fc.constantFrom("", "b", "c", "d"),
    rank: fc.nat(3),
  });
  const property = fc.property(fc.array(entry), (entries) => {
    const positions = new Positions(2);
    const kept = entries.filter(({ ref, source, rank }) => positions.add(ref, source, rank));
    const alike = (one) => entries.filter(({ ref, source }) => ref === one.ref && source === one.source);
    const best = (one) => Math.min(...alike(one).map(({ rank }) => rank));
    expect(kept).toEqual(entries.filter((one) => alike(one)[0] === one));
    const sorted = kept.toSorted((a, b) => best(a) - best(b));
    const expected = kept.map((one) => sorted.filter(({ ref }) => ref === one.ref).indexOf(one) + 1);
    expect(kept.map((_, index) => positions.of(index))).toEqual(expected);
  });
  fc.assert(property, { seed: 1 });
});

const giant = "x".repeat(1_200_000);

test.each([
  ["too many items", "too_many_items", "url\nhttp://h/1\nhttp://h/2\nhttp://h/3", { fileItems: 2 }],
  ["too many bytes", "file_too_large", "url\nhttp://h/1", { fileBytes: 10 }],
  ["a giant cell", "file_too_large", `id,url\n1,"${giant}"\n2,http://h/1`, {}],
  ["a giant line", "file_too_large", `{"url":"a"}\n{"url":"${giant}"}`, {}],
  ["a giant record", "file_too_large", `[{"url":"${giant}"}]`, {}],
  ["a giant element", "file_too_large", `<rss><item><id>${giant}</id></item></rss>`, {}],
  ["endless nesting", "file_too_large", "[".repeat(1000), {}],
])("a file with %s is refused, naming the limit", async (_name, code, file, lower) => {
  const reading = read(file, { limits: { ...limits, documentBytes: 1000, ...lower } });
  await expect(reading).rejects.toMatchObject({ code, message: expect.stringContaining("limit") });
});
