import { execFile } from "node:child_process";
import { readdir, readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { CLI } from "@penstock/testkit/built-apps";
import { type ImageHost, startImageHost } from "@penstock/testkit/image-host";
import { makeImage, readImage } from "@penstock/testkit/images";
import { startTestStack, type TestStack } from "@penstock/testkit/stack";
import { afterAll, beforeAll, expect, test } from "vitest";
import { cliEnv, penstock } from "../fixtures/cli.ts";
import { folderWith } from "../fixtures/folder.ts";

let stack: TestStack;
let host: ImageHost;
let env: NodeJS.ProcessEnv;

beforeAll(async () => {
  [stack, host] = await Promise.all([
    startTestStack({ env: { PENSTOCK_PUBLIC_URL: "http://localhost:9/cdn" } }),
    startImageHost(),
  ]);
  env = { PENSTOCK_URL: stack.info.url, PENSTOCK_API_KEY: stack.info.adminKey };
});
afterAll(() => Promise.all([host.stop(), stack.stop()]));

const placeWith = async (files) => ({ cwd: await folderWith(files), env });
const json = async (place, ...args) => JSON.parse((await penstock(place, ...args, "--json")).stdout);
const read = (place, file) => readFile(join(place.cwd, file), "utf8");
const savedItems = async (place, out) =>
  (await read(place, `${out}/results.jsonl`))
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

test("a folder's images are saved with their results, and a corrupt one is rejected and explained", async () => {
  const image = await makeImage({ width: 1300, height: 650 });
  const place = await placeWith({
    "in/a.jpg": image,
    "in/sub/copy.jpg": image,
    "in/x.png": "broken",
    "in/notes.txt": "x",
  });
  const { status, stdout, stderr } = await penstock(place, "thumbnails", "in", "--out", "in/out");
  expect(status).toBe(3);
  expect(stderr).toMatch(/Skipped 1 file.*notes\.txt/);
  expect(stdout).toMatch(/2 succeeded, 1 rejected.*1 × not_an_image\n +x\.png/s);

  const items = await savedItems(place, "in/out");
  expect(items.map(({ ref, outputs }) => [ref, outputs?.length ?? 0])).toEqual([
    ["a.jpg", 10],
    ["sub/copy.jpg", 10],
    ["x.png", 0],
  ]);
  for (const { file, width, height, format } of items[1].outputs) {
    expect(await readImage(await readFile(join(place.cwd, "in/out", file)))).toMatchObject({
      width,
      height,
      format,
    });
  }
  expect(await readdir(join(place.cwd, "in/out/thumbnails/sub_copy"))).toContain("card-400.webp");
  expect(await read(place, "in/out/results.csv")).toBe(
    `\uFEFF${(await penstock(place, "results", items[0].batchId)).stdout}`,
  );
  expect(await read(place, "in/out/index.html")).toMatch(
    /x\.png.*not_an_image.*src="thumbnails\/a\/card-400\.webp"/s,
  );

  const again = await json(place, "thumbnails", "in", "--out", "in/out");
  expect(again).toMatchObject({ counts: { requested: 3 }, skippedRows: 1 });
  expect((await penstock(place, "trace", items[0].id)).stdout).toMatch(
    new RegExp(`${items[0].traceId}.*Attempt 1.*█`, "s"),
  );
});

test("refs stay text in file names, on the contact sheet and on the terminal", async () => {
  const refs = ["../x", "a/b", "A", "a", "CON", "<img src=x onerror=alert(1)>", "x".repeat(500)];
  const rows = refs.map((ref) => ({ ref, url: "a.jpg" }));
  const lines = [...rows, { ref: "\x1b[2Jgone", url: "gone.jpg" }].map((row) => JSON.stringify(row));
  const place = await placeWith({ "list.jsonl": lines.join("\n"), "a.jpg": await makeImage() });
  const { stdout } = await penstock(place, "thumbnails", "list.jsonl", "--out", "out");
  const items = await savedItems(place, "out");
  const files = items.flatMap(({ outputs = [] }) => outputs.map(({ file }) => file));
  expect(new Set(files.map((file) => file.toLowerCase())).size).toBe(10 * refs.length);
  await Promise.all(files.map((file) => stat(join(place.cwd, "out", file))));
  expect(await readdir(place.cwd)).toEqual(["a.jpg", "list.jsonl", "out"]);
  expect(await read(place, "out/index.html")).not.toContain("<img src=x");
  const printed = stdout + (await penstock(place, "items", items[0].batchId)).stdout;
  expect(printed).toContain("gone");
  expect(printed).not.toContain("\x1b");
});

test("--out does not overwrite somebody's own index.html", async () => {
  const place = await placeWith({ "a.jpg": await makeImage(), "site/index.html": "<p>Shop" });
  expect(await penstock(place, "thumbnails", "a.jpg", "--out", "site")).toMatchObject({
    status: 1,
    stdout: "",
  });
  expect(await read(place, "site/index.html")).toBe("<p>Shop");
});

test("a batch can be cancelled, listed by state and retried", async () => {
  const place = await placeWith({
    "list.txt": host.serve("/held.jpg", { hang: await makeImage({ seed: 1 }) }),
  });
  const { id } = await json(place, "thumbnails", "list.txt", "--detach");
  expect((await penstock(place, "cancel", id)).status).toBe(0);
  expect(await penstock(place, "status", id, "--wait")).toMatchObject({
    status: 3,
    stdout: expect.stringMatching(/1 cancelled/),
  });
  expect((await json(place, "items", id, "--state", "cancelled")).data).toHaveLength(1);
  host.release();
  expect(await json(place, "retry", id, "--state", "cancelled")).toMatchObject({ id, status: "succeeded" });
  expect((await json(place, "batches", "--limit", "1")).data).toMatchObject([{ id, filename: "list.txt" }]);
});

test("an idempotency key gives the same batch even after it has finished", async () => {
  const place = await placeWith({ "a.jpg": await makeImage() });
  const submit = () => json(place, "thumbnails", "a.jpg", "--idempotency-key", "k1");
  expect((await submit()).id).toBe((await submit()).id);
});

test("a tenant is set up, works with its own key and preset, and loses access with the key", async () => {
  const admin = await placeWith({ "a.jpg": await makeImage() });
  await penstock(admin, "tenants", "create", "shop", "--per-second", "20", "budget.usd=5");
  expect(
    await json(admin, "tenants", "set", "limits.thumbnail.concurrency=2", "--tenant", "shop"),
  ).toMatchObject({
    limits: { thumbnail: { perSecond: 20, concurrency: 2 } },
    budget: { usd: 5 },
  });
  const { id, key } = await json(admin, "keys", "create", "shop");
  const shop = { ...admin, env: { ...env, PENSTOCK_API_KEY: key } };
  expect(await json(shop, "tenants", "get")).toMatchObject({ id: "shop" });
  expect((await json(shop, "batches")).data).toEqual([]);
  expect((await penstock(shop, "thumbnails", "a.jpg")).stdout).toContain(`${env.PENSTOCK_URL}/objects/`);

  await penstock(
    shop,
    "presets",
    "put",
    "icons",
    '{"variants": {"icon": {"widths": [16], "formats": ["png"]}}}',
  );
  expect((await penstock(shop, "presets", "regenerate", "icons", "--out", "out")).status).toBe(0);
  expect(await readdir(join(shop.cwd, "out/thumbnails/a"))).toEqual(["icon-16.png"]);

  await penstock(admin, "keys", "revoke", "shop", id);
  expect(await penstock(shop, "batches", "--json")).toEqual({
    status: 1,
    stdout: "",
    stderr: expect.stringMatching(/revoked/),
  });
});

test("a reader that stops early causes no complaint", async () => {
  const rows = Array.from({ length: 5000 }, (_, row) => `http://localhost/${row}.jpg`);
  const place = await placeWith({ "list.txt": rows.join("\n") });
  const script = '{ "$0" "$1" thumbnails list.txt --dry-run --json; echo "status $?" >&2; } | head -n 1';
  const ended = await promisify(execFile)("sh", ["-c", script, process.execPath, CLI], {
    cwd: place.cwd,
    env: cliEnv(place),
  });
  expect(ended).toEqual({ stdout: '{"items":[\n', stderr: "status 0\n" });
});

test("a wrong PENSTOCK_URL is named in the error", async () => {
  const gone = await startImageHost();
  await gone.stop();
  const place = await placeWith({});
  for (const url of [gone.url, host.url]) {
    const ended = await penstock({ ...place, env: { ...env, PENSTOCK_URL: url } }, "batches");
    expect(ended).toMatchObject({ status: 1, stderr: expect.stringContaining(url) });
  }
});
