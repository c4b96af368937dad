import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import fc from "fast-check";
import { afterEach, beforeEach, expect, test } from "vitest";
import { IMMUTABLE, type ObjectStore, openStore, StorageError } from "./index.ts";
import { TEMP_FOLDER } from "./keys.ts";

const object = (key) => ({ key, data: Buffer.from(key), contentType: "image/webp", cacheControl: IMMUTABLE });

let dir: string;
let root: string;
let store: ObjectStore;
beforeEach(async () => {
  dir = fs.mkdtempSync(join(tmpdir(), "penstock-folder-"));
  root = join(dir, "store");
  store = await openStore(pathToFileURL(root).href);
});
afterEach(() => fs.rmSync(dir, { recursive: true }));

async function listed(prefix = "") {
  const keys = [];
  for await (const page of store.list(prefix)) keys.push(...page.map(({ key }) => key));
  return keys;
}

function plant(path) {
  fs.mkdirSync(join(path, ".."), { recursive: true });
  fs.writeFileSync(path, "foreign");
}

test("opening and reading create nothing", async () => {
  await listed();
  await store.get("a");
  await store.delete(["a"]);
  expect(fs.readdirSync(dir)).toEqual([]);
});

test("a key is a path below the folder, which may itself be a link", async () => {
  fs.mkdirSync(join(dir, "disk"));
  fs.symlinkSync(join(dir, "disk"), root);
  await store.put([object("shop/a/b")]);
  expect(fs.readFileSync(join(dir, "disk/shop/a/b"), "utf8")).toBe("shop/a/b");
  expect(await store.size("shop/a/b")).toBe(8);
  expect(await listed("shop/")).toEqual(["shop/a/b"]);
});

test("links are never followed out of the folder", async () => {
  plant(join(dir, "outside/secret"));
  await store.put([object("shop/a")]);
  fs.symlinkSync(join(dir, "outside"), join(root, "linked"));
  fs.symlinkSync(join(dir, "outside/secret"), join(root, "shop/link"));

  expect(await listed()).toEqual(["shop/a"]);
  expect(await listed("linked/")).toEqual([]);
  expect([await store.get("linked/secret"), await store.get("shop/link")]).toEqual([undefined, undefined]);
  await store.delete(["linked/secret"]);
  await expect(store.put([object("linked/new/file")])).rejects.toThrow(StorageError);
  await store.put([object("shop/link")]);
  expect(fs.readdirSync(join(dir, "outside"))).toEqual(["secret"]);
  expect(fs.readFileSync(join(dir, "outside/secret"), "utf8")).toBe("foreign");
});

test("a put that cannot work does not fail one that is made beside it", async () => {
  plant(join(root, "blocked"));
  const puts = await Promise.allSettled([store.put([object("blocked/a")]), store.put([object("shop/a")])]);
  expect(puts.map((put) => put.status)).toEqual(["rejected", "fulfilled"]);
  expect(await listed("shop/")).toEqual(["shop/a"]);
});

test("foreign entries do not break a listing, and foreign files are in it", async () => {
  await store.put([object("shop/a"), object("shop/\ufffd")]);
  plant(join(root, "shop/.DS_Store"));
  fs.mkdirSync(join(root, "lost+found"), { mode: 0o000 });
  fs.symlinkSync("nowhere", join(root, "dangling"));
  fs.symlinkSync("loop", join(root, "loop"));
  // Only Linux lets a name be something other than UTF-8.
  const notUtf8 = process.platform === "linux" ? [0xfe, 0xff] : [];
  const paths = notUtf8.map((byte) => Buffer.concat([Buffer.from(`${root}/shop/`), Buffer.of(byte)]));
  for (const path of paths) fs.writeFileSync(path, "");
  expect(await listed()).toEqual(["shop/.DS_Store", "shop/a", "shop/\ufffd"]);
  fs.rmdirSync(join(root, "lost+found"));
});

test("any tree is listed in the byte order of its keys", async () => {
  const name = fc.string({
    unit: fc.constantFrom("a", "-", "0", " ", "～", "😀"),
    minLength: 1,
    maxLength: 3,
  });
  const trees = fc.uniqueArray(
    fc.array(name, { minLength: 1, maxLength: 3 }).map((names) => names.join("/")),
    { size: "medium" },
  );
  await fc.assert(
    fc.asyncProperty(trees, async (paths) => {
      const keys = paths.filter((path) => !paths.some((other) => other.startsWith(`${path}/`)));
      fs.rmSync(root, { recursive: true, force: true });
      for (const key of keys) plant(join(root, key));
      expect(await listed()).toEqual(keys.sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b))));
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("a failed put leaves no temporary file, and its message names no path", async () => {
  plant(join(root, "shop/taken/file"));
  await expect(store.put([object("shop/a"), object("shop/taken")])).rejects.toThrow(
    new StorageError("The storage folder cannot be used (EISDIR: illegal operation on a directory)."),
  );
  expect(fs.readdirSync(join(root, TEMP_FOLDER))).toEqual([]);
});

test("a file in place of the folder is an outage", async () => {
  plant(root);
  await expect(store.put([object("a")])).rejects.toThrow(StorageError);
  await expect(listed()).rejects.toThrow(StorageError);
});

test("what a killed process left is never listed, and is swept once it is old", async () => {
  plant(join(root, TEMP_FOLDER, "old"));
  plant(join(root, TEMP_FOLDER, "new"));
  fs.utimesSync(join(root, TEMP_FOLDER, "old"), 1000, 1000);
  expect(await listed()).toEqual([]);
  expect(await store.sweep(new Date(Date.now() - 3_600_000))).toBe(1);
  expect(fs.readdirSync(join(root, TEMP_FOLDER))).toEqual(["new"]);
});

test("deleting removes the folders that it empties", async () => {
  await store.put([object("one/a/x"), object("one/b/x"), object("two/a/x")]);
  await store.delete(["one/a/x", "two/a/x"]);
  expect(fs.readdirSync(root, { recursive: true }).sort()).toEqual([TEMP_FOLDER, "one", "one/b", "one/b/x"]);
});

test("puts succeed while deletes empty the same folder", async () => {
  await Promise.all(
    ["a", "b", "c", "d"].map(async (name) => {
      const key = `shop/image/${name}`;
      for (let round = 0; round < 100; round++) {
        await store.put([object(key)]);
        expect(await store.size(key)).toBe(key.length);
        await store.delete([key]);
      }
    }),
  );
  expect(await listed()).toEqual([]);
});
