import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { migrate } from "@penstock/postgres";
import { makeImage } from "@penstock/testkit/images";
import { collect } from "@penstock/testkit/system";
import { expect, test } from "vitest";
import { penstock } from "../../apps/cli/fixtures/cli.ts";
import { finish, keysOf, reconcile, useScene } from "../reconciliation/scene.ts";

const PASSWORD = "hunter2";
const scene = useScene("a folder", { PENSTOCK_LOG_LEVEL: "debug" });
const image = await makeImage();

/** The URL of an image that takes the password, and that URL as it should be shown. */
function guarded(path: string, isOpen = () => true) {
  const basic = `Basic ${btoa(`shop:${PASSWORD}`)}`;
  const plain = scene.host.serve(path, ({ headers }) =>
    headers.authorization === basic && isOpen() ? image : { status: 401 },
  );
  return { url: plain.replace("//", `//shop:${PASSWORD}@`), shown: plain.replace("//", "//***@") };
}

/** All that the API says about a batch. */
async function answersAbout(shop, id: string): Promise<string> {
  const items = await collect(shop.batches.items(id));
  return JSON.stringify([
    items,
    await Promise.all(items.map((item) => shop.items.get(item.id))),
    await text(await shop.batches.results(id, "csv")),
    await text(await shop.batches.results(id, "jsonl")),
    await shop.search("http"),
    await shop.overview(),
  ]);
}

test("a source's password is never shown, and still serves retrying, regenerating and repairing", async () => {
  const { system, back } = scene;
  const shop = await system.tenant();
  let isOpen = false;
  const { url, shown } = guarded("/a.jpg", () => isOpen);
  const unusable = [`ftp://shop:${PASSWORD}@h/a.jpg`, `https://shop:a/${PASSWORD}@h/a.jpg`];
  const items = [url, ...unusable].map((each) => ({ ref: each, url: each }));
  const [{ batchId, reason }] = await finish(shop, { kind: "thumbnail", items });
  expect(reason.code).toBe("source_forbidden");
  expect(await answersAbout(shop, batchId)).not.toContain(PASSWORD);
  expect(await shop.search(`http://shop:${PASSWORD[0]}`)).toEqual([]);

  isOpen = true;
  await shop.wait((await shop.batches.retry(batchId, { states: ["rejected"] })).id);
  const [item] = await collect(shop.items.find(url));
  expect(item).toMatchObject({ state: "succeeded", ref: shown, source: shown });
  expect(await collect(shop.items.find(shown))).toEqual([item]);

  await shop.presets.put("icon", { variants: { icon: { widths: [8] } } });
  expect(await shop.wait((await shop.presets.regenerate("icon")).id)).toMatchObject({ status: "succeeded" });
  await back.store.delete(keysOf(item).slice(0, 1));
  const report = await reconcile(system);
  expect(report.counts).toMatchObject({ missing: 1, restored: 1 });
  expect(JSON.stringify(report) + system.logs()).not.toContain(PASSWORD);

  await shop.items.remove(url);
  expect(await back.keys(`${shop.id}/`)).toEqual([]);
});

test("results that are imported again say that the password is missing, and ask no host", async () => {
  const shop = await scene.system.tenant();
  const [{ batchId }] = await finish(shop, {
    kind: "thumbnail",
    items: [{ ref: "a", url: guarded("/b.jpg").url }],
  });
  const asked = scene.host.requests.length;
  for (const format of ["csv", "jsonl"]) {
    const results = await text(await shop.batches.results(batchId, format));
    const { id } = await shop.wait((await shop.import(results, { kind: "thumbnail" })).id);
    expect(await collect(shop.batches.items(id))).toMatchObject([
      { ref: "a", reason: { code: "invalid_url", message: expect.stringContaining("password") } },
    ]);
  }
  expect(scene.host.requests).toHaveLength(asked);
});

test("the migration hides the passwords in stored refs, and changes no other ref", async () => {
  const { system } = scene;
  const shop = await system.tenant();
  const { url, shown } = guarded("/c.jpg");
  const refs = [url, `HTTPS://shop:a/${PASSWORD}@h/a@2x.jpg`, "https://h:8080/a@2x.jpg", "acct://ann@shop"];
  const items = await finish(shop, { kind: "thumbnail", items: refs.map((ref) => ({ ref, url })) });
  const expected = [shown, "HTTPS://***@h/a@2x.jpg", ...refs.slice(2)];
  expect(items.map(({ ref }) => ref)).toEqual(expected);

  await system.sql("update items set ref = ($1::text[])[seq] where tenant_id = $2", [refs, shop.id]);
  await system.sql("delete from migrations where name = '014-mask-refs'");
  await migrate(system.info.databaseUrl);
  expect(await collect(shop.batches.items(items[0].batchId))).toEqual(items);
});

test("a preview shows no password, nor does the complaint about a file's columns", async () => {
  const shop = await scene.system.tenant();
  const { url, shown } = guarded("/d.jpg");
  const preview = await shop.preview(`url\n${url}\nftp://shop:${PASSWORD}@h/a.jpg\n`, { idColumn: "url" });
  expect(preview.items).toMatchObject([{ ref: shown, url: shown }]);
  const complaint = await shop
    .preview(`a,${url}\nb,c\n`, { kind: "thumbnail", urlColumn: "x" })
    .catch(String);
  expect(complaint).toContain("Columns found");
  expect(JSON.stringify([preview, complaint])).not.toContain(PASSWORD);
});

test("the command prints no password, and saves none", async () => {
  const { system } = scene;
  const shop = await system.tenant();
  const { url, shown } = guarded("/e.jpg");
  const place = { cwd: system.dataDir, env: { PENSTOCK_URL: system.info.url, PENSTOCK_API_KEY: shop.key } };
  await writeFile(join(place.cwd, "list.csv"), `url\n${url}\n${url}-gone\nftp://shop:${PASSWORD}@h/a.jpg\n`);
  const list = ["list.csv", "--id-column", "url"];
  for (const args of [
    [url],
    [...list, "--dry-run"],
    [...list, "--dry-run", "--json"],
    [...list, "--out", "out"],
  ]) {
    const { stdout, stderr } = await penstock(place, "thumbnails", ...args);
    expect(stdout + stderr).toContain(shown);
    expect(stdout + stderr).not.toContain(PASSWORD);
  }
  const out = join(place.cwd, "out");
  const saved = ["results.csv", "results.jsonl", "index.html"].map((name) =>
    readFile(join(out, name), "utf8"),
  );
  expect(String([await Promise.all(saved), await readdir(out, { recursive: true })])).not.toContain(PASSWORD);
});
