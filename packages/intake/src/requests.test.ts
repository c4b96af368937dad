import { Draft, MAX_REF_LENGTH } from "@penstock/contracts";
import fc from "fast-check";
import { expect, test } from "vitest";
import { consumed, limits, withFile } from "../fixtures/files.ts";
import { readDrafts } from "./read-drafts.ts";
import { requestDrafter } from "./requests.ts";

const draftsFromRequest = (items, rules) => items.map(requestDrafter(rules));
const url = "https://h/a b.jpg";
const upload = "a".repeat(64);

test("a request gives one draft for each item, with positions counted by ref", () => {
  const focalPoint = { x: 0, y: 1 };
  const items = [
    { ref: 7, url },
    { upload, focalPoint },
    { ref: "7", url },
  ];
  expect(draftsFromRequest(items, { kind: "thumbnail", limits })).toEqual([
    { ref: "7", position: 1, row: 1, url },
    { ref: "row-2", position: 1, row: 2, upload, focalPoint },
    { ref: "7", position: 2, row: 3, url },
  ]);
});

test.each([
  [null, "invalid_row"],
  [{ url, upload }, "invalid_row"],
  [{ text: "x" }, "invalid_row"],
  [{ url, ref: {} }, "invalid_row"],
  [{ url, ref: "x".repeat(513) }, "invalid_row"],
  [{ url, focalPoint: { x: 2, y: 0 } }, "invalid_row"],
  [{ url: "a.jpg" }, "invalid_url"],
  [{ url: "https://a b/" }, "invalid_url"],
  [{ url: `https://h/${"x".repeat(9000)}` }, "invalid_url"],
  [{ upload: "x" }, "upload_not_found"],
])("a bad item is rejected (%#)", (item, code) => {
  expect(draftsFromRequest([item], { kind: "thumbnail", limits })[0]?.reason?.code).toBe(code);
});

test("whatever a request holds, its drafts can be stored", () => {
  const text = fc.string({ unit: fc.constantFrom("\0", "\ud800", "😀".repeat(99), " ", "a", "https://h/") });
  const item = fc.oneof(fc.jsonValue(), fc.record({ ref: text, url: text, text }, { requiredKeys: [] }));
  const property = fc.property(item, fc.constantFrom("thumbnail", "summary"), (one, kind) => {
    const draft = Draft.parse(draftsFromRequest([one], { kind, limits })[0]);
    expect(JSON.stringify(draft)).not.toMatch(/\\u0000|\\ud[89a-f]/);
    expect(draft.ref.length).toBeGreaterThan(0);
    expect(draft.ref.length).toBeLessThanOrEqual(MAX_REF_LENGTH);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("drafts from a client keep their place and are checked again", async () => {
  const good = { ref: "a", position: 2, row: 9, upload, name: "a.jpg" };
  const reason = { code: "invalid_url", message: "No such file" };
  const lines = [
    good,
    { ref: "b\0", position: 1, row: 10, url: "b.jpg", text: "x", reason },
    { ref: "c", position: 1, row: 11, url: "file:///etc/hosts" },
    { ref: "d", position: 0, row: 12, url },
    { skippedRows: 4 },
  ];
  const content = lines.map((line) => JSON.stringify(line)).join("\n");
  const { drafts, skippedRows } = await withFile(content, (file) =>
    consumed(readDrafts(file, { kind: "thumbnail", limits })),
  );
  expect(drafts.slice(0, 2)).toEqual([good, { ref: "b", position: 1, row: 10, url: "b.jpg", reason }]);
  expect(drafts.slice(2).map((draft) => draft.reason?.code)).toEqual(["invalid_url", "invalid_row"]);
  expect(skippedRows).toBe(4);
});
