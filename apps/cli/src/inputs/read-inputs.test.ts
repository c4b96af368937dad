import { symlink } from "node:fs/promises";
import { join } from "node:path";
import { Limits } from "@penstock/contracts";
import { expect, test } from "vitest";
import { folderWith } from "../../fixtures/folder.ts";
import { readInputs } from "./read-inputs.ts";

async function read(root, inputs, rules = {}) {
  const paths = inputs.map((input) => join(root, input));
  const { pages, facts } = await readInputs(paths, {
    kind: "thumbnail",
    limits: Limits.parse({}),
    ...rules,
  });
  const drafts = [];
  for await (const page of pages) drafts.push(...page);
  const outcomes = drafts.map(({ ref, reason }) => (reason ? `${ref}: ${reason.code}` : ref));
  return { drafts, outcomes, ...facts };
}

test("a folder is read in order, without hidden files, other files and the --out folder", async () => {
  const root = await folderWith({
    "b.jpg": "x",
    "a/z.PNG": "not a picture, but named as one",
    "a/notes.txt": "x",
    "a/._z.PNG": "x",
    ".cache/c.jpg": "x",
    drawing: '<svg xmlns="http://www.w3.org/2000/svg"/>',
    "empty.jpg": "",
    "out/d.jpg": "x",
  });
  await symlink(root, join(root, "loop"));
  await symlink(join(root, "gone"), join(root, "link.jpg"));
  const { outcomes, skippedFiles } = await read(root, ["."], { out: join(root, "out") });
  expect(outcomes).toEqual([
    "a/z.PNG",
    "b.jpg",
    "drawing",
    "empty.jpg: not_an_image",
    "link.jpg: source_not_found",
  ]);
  expect(skippedFiles).toEqual(["a/notes.txt"]);
});

test("documents keep the folder's order, although a slow one comes first and one cannot be read", async () => {
  const root = await folderWith({
    "a.html": `<html>${"<p>Late.</p>".repeat(5000)}`,
    "b.html": "<html><p>Cracked.</p>",
    "d.txt": "Lost.",
  });
  await symlink(join(root, "gone"), join(root, "c.txt"));
  const { drafts } = await read(root, ["."], { kind: "summary" });
  expect(drafts.map(({ row, ref, text, reason }) => [row, ref, reason?.code ?? text.slice(0, 5)])).toEqual([
    [1, "a.html", "Late."],
    [2, "b.html", "Crack"],
    [3, "c.txt", "source_not_found"],
    [4, "d.txt", "Lost."],
  ]);
});

test("files of the same name in several inputs get distinct refs, and a file given twice is one item", async () => {
  const root = await folderWith({ "x/a.jpg": "1", "y/a.jpg": "2", "z/y/a.jpg": "3" });
  const { outcomes } = await read(root, ["x", "y/a.jpg", "z/y", "x/a.jpg"]);
  expect(outcomes).toEqual(["a.jpg", "y/a.jpg", "y/a.jpg (2)"]);
});

test("a ref in two catalogues has its images numbered on, and rows without a ref stay apart", async () => {
  const rows = "sku,url\nA,http://localhost/1.jpg\nA,http://localhost/2.jpg\n,http://localhost/3.jpg\n";
  const { drafts } = await read(await folderWith({ "a.csv": rows, "b.csv": rows }), ["a.csv", "b.csv"]);
  expect(drafts.map(({ ref, position }) => `${ref} ${position}`)).toEqual([
    "A 1",
    "A 2",
    "a.csv/row-4 1",
    "A 3",
    "A 4",
    "b.csv/row-4 1",
  ]);
});

test("a catalogue's paths are files in its folder, and cannot lead out of it", async () => {
  const root = await folderWith({
    "private.jpg": "x",
    "shop/img/a.jpg": "x",
    "shop/..b.jpg": "x",
    "shop/big.jpg": "x".repeat(11),
    "shop/list.csv": [
      "sku,image",
      ...["plain,img/a.jpg", "rooted,/img/a.jpg", "windows,img\\a.jpg", "dots,..b.jpg", "up,../private.jpg"],
      ...["rooted-up,/../private.jpg", "linked,link.jpg", "missing,img/b.jpg", "big,big.jpg"],
    ].join("\n"),
  });
  await symlink(join(root, "private.jpg"), join(root, "shop/link.jpg"));
  const limits = Limits.parse({ PENSTOCK_MAX_IMAGE_BYTES: 10 });
  const { drafts, outcomes } = await read(root, ["shop/list.csv"], { limits });
  expect(outcomes).toEqual([
    ...["plain", "rooted", "windows", "dots", "up: source_blocked", "rooted-up: source_blocked"],
    ...["linked: source_blocked", "missing: source_not_found", "big: source_too_large"],
  ]);
  expect(new Set(drafts.slice(0, 3).map(({ file }) => file)).size).toBe(1);
  expect(drafts.filter(({ file, reason }) => file && reason)).toEqual([]);
});

test("each document in a folder is an item under its relative path", async () => {
  const root = await folderWith({ "a/one.txt": "First.", "two.md": " ", "logo.png": "x" });
  const { drafts, outcomes, skippedFiles } = await read(root, ["."], { kind: "summary" });
  expect(outcomes).toEqual(["a/one.txt", "two.md: empty_document"]);
  expect(drafts).toMatchObject([{ text: "First.", row: 1 }, { row: 2 }]);
  expect(skippedFiles).toEqual(["logo.png"]);
});

test("an input that is missing, holds nothing or is also --out is refused by name", async () => {
  const root = await folderWith({ "docs/a.txt": "x", "t.csv": "id,text\n1,Hello" });
  await expect(read(root, ["nope.csv"])).rejects.toThrow(/nope\.csv does not exist/);
  await expect(read(root, ["docs"])).rejects.toThrow(/no images in .*docs/);
  await expect(read(root, ["t.csv"], { kind: "summary", out: join(root, "t.csv") })).rejects.toThrow(/--out/);
});
