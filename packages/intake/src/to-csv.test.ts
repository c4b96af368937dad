import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import fc from "fast-check";
import { expect, test } from "vitest";
import { images, read } from "../fixtures/files.ts";
import { toCsv } from "./to-csv.ts";

const csv = (header: string[], rows: unknown[][]) => buffer(toCsv(header, Readable.from(rows)));
const header = ["ref", "position", "url", "state", "reason", "message", "ready", "image_400_webp"];
const output = "https://cdn/out.webp";
const upload = "a".repeat(64);

test("a CSV starts with a byte order mark and holds no live formula", async () => {
  const bytes = await csv(["a"], [["=1+1", "+1", "-x", "@x", "\t=x", 'é;"', -1, true, null]]);
  expect(bytes.toString()).toBe(`\uFEFFa\r\n'=1+1,'+1,'-x,'@x,"'\t=x","é;""",-1,true,\r\n`);
});

test("results import again with their refs and positions, and without their outputs", async () => {
  const rows = [
    ["=A", 3, "https://h/a.jpg", "rejected", "source_not_found", "Gone, sorry", false, null],
    ["B", 2, `upload:${upload}`, "succeeded", null, null, true, output],
    ["C", 1, null, "rejected", "invalid_row", "", false, null],
  ];
  const expected = ["=A 3 https://h/a.jpg", `B 2 ${upload}`, "C 1 invalid_url"];
  expect(await images(await csv(header, rows))).toEqual(expected);
  const items = rows.map(([ref, position, source, state]) => ({
    id: "x",
    ref,
    position,
    state,
    source,
    outputs: [{ url: output }],
  }));
  expect(await images(items.map((item) => JSON.stringify(item)).join("\n"))).toEqual(expected);
});

test("any ref survives being written and read again", async () => {
  const ref = fc
    .string({ unit: fc.constantFrom(..."'=+-@\",;é\n 0"), minLength: 1 })
    .filter((text) => text === text.trim());
  const property = fc.asyncProperty(fc.array(ref, { minLength: 1 }), async (refs) => {
    const { drafts } = await read(
      await csv(
        header,
        refs.map((one) => [one, 1, "https://h/a", "failed"]),
      ),
    );
    expect(drafts.map((draft) => draft.ref)).toEqual(refs);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
