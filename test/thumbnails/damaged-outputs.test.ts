import { randomBytes } from "node:crypto";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { makeImage } from "@penstock/testkit/images";
import { startSystem } from "@penstock/testkit/system";
import { until } from "@penstock/testkit/until";
import { expect, test } from "vitest";
import { penstock } from "../../apps/cli/fixtures/cli.ts";
import { finish, keysOf, started, useScene } from "../reconciliation/scene.ts";

const scene = useScene("a folder");
const truncated = (bytes: Buffer) => bytes.subarray(0, -1);
const flipped = (bytes: Buffer) => Buffer.concat([truncated(bytes), Buffer.of(~bytes.at(-1))]);

async function rendered(system = scene.system) {
  const shop = await system.tenant();
  const url = scene.host.serve(`/${shop.id}.jpg`, await makeImage());
  const [item] = await finish(shop, { kind: "thumbnail", items: [{ ref: "MUG", url }] });
  return { shop, item };
}

/** Gives the bytes as they were. */
async function damage(key: string, change: (bytes: Buffer) => Buffer): Promise<Buffer> {
  const whole = await scene.back.store.get(key);
  await scene.back.write(key, change(whole));
  return whole;
}

const get = (key: string, headers = {}) => fetch(`${scene.system.info.url}/objects/${key}`, { headers });
const bytesOf = async (response: Response) => Buffer.from(await response.arrayBuffer());

test("a damaged output is refused, is cached by nobody, and is repaired unaided", async () => {
  const keys = keysOf((await rendered()).item).slice(0, 4);
  const wholes = [];
  for (const [index, key] of keys.entries()) {
    const etag = (await get(key)).headers.get("etag");
    wholes.push(await damage(key, index % 2 ? flipped : truncated));
    const response = await get(key, { "if-none-match": etag, "cache-control": "max-age=0" });
    expect(response.status).toBe(503);
    expect(response.headers.get("cache-control")).toBe("no-store");
    expect(await response.json()).toMatchObject({ code: "output_damaged" });
  }
  for (const [index, key] of keys.entries()) {
    await until("the repair", async () => wholes[index].equals(await scene.back.store.get(key)));
    const response = await get(key);
    expect(response.headers.get("cache-control")).toContain("immutable");
    expect(await bytesOf(response)).toEqual(wholes[index]);
  }
});

test("an output that cannot be repaired stays refused, and its source is asked once", async () => {
  const { shop, item } = await rendered();
  const [key] = keysOf(item);
  scene.host.serve(`/${shop.id}.jpg`, { status: 404 });
  await damage(key, flipped);
  await until("the repair to give up", async () => {
    expect((await get(key)).status).toBe(503);
    return (await shop.items.get(item.id)).state === "rejected";
  });
  expect((await get(key)).status).toBe(503);
  await until("no request", async () => (await scene.system.sql("select from repair_requests")).length === 0);
  expect((await shop.items.get(item.id)).attempt).toBe(2);
});

test("an output too large to hold in memory is checked too", async () => {
  const [key] = keysOf((await rendered()).item);
  const large = randomBytes(3_000_000);
  await damage(key, () => large);
  await scene.system.sql("update objects set bytes = $2, checksum = sha256($3) where key = $1", [
    key,
    large.length,
    large,
  ]);
  expect((await bytesOf(await get(key))).equals(large)).toBe(true);
  await damage(key, flipped);
  expect((await get(key)).status).toBe(503);
});

test("an object that the manifest does not have is not served", async () => {
  const stray = keysOf((await rendered()).item)[0].replace(/-\d+\./, "-7.");
  await scene.back.write(stray, "anything");
  expect((await get(stray)).status).toBe(404);
});

test("while Postgres does not answer, outputs are served, but not to be kept", async () => {
  const system = await started(startSystem({ ownPostgres: true }));
  const [{ url }] = (await rendered(system)).item.outputs;
  const whole = await bytesOf(await fetch(url));
  const backends = await system.sql("select pid from pg_stat_activity where application_name = 'penstock'");
  const postgres = system.info.servers.find(({ name }) => name === "postgres");
  const signal = (name) => [postgres, ...backends].map(({ pid }) => process.kill(pid, name));
  try {
    signal("SIGSTOP");
    for (const response of [await fetch(url), await fetch(url)]) {
      expect(response.headers.get("cache-control")).toBe("public, max-age=60");
      expect(response.headers.get("etag")).toBeNull();
      expect(await bytesOf(response)).toEqual(whole);
    }
  } finally {
    signal("SIGCONT");
  }
  await until("checks to resume", async () => (await fetch(url)).headers.has("etag"));
});

test("--out leaves a damaged output out, names it and fails, and a later run has it repaired", async () => {
  const { shop, item } = await rendered();
  const { dataDir, info } = scene.system;
  const place = { cwd: dataDir, env: { PENSTOCK_URL: info.url, PENSTOCK_API_KEY: shop.key } };
  const { key, variant, requestedWidth } = item.outputs.find(({ format }) => format === "webp");
  const name = `${variant}-${requestedWidth}.webp`;
  await damage(key, flipped);
  const save = () => penstock(place, "results", item.batchId, "--out", "out");
  const saved = () => readdir(join(dataDir, "out/thumbnails/MUG"));

  expect(await save()).toMatchObject({ status: 1, stderr: expect.stringContaining(`MUG/${name}`) });
  expect(await saved()).toHaveLength(item.outputs.length - 1);
  await until("the repair", async () => (await get(key)).ok);
  await shop.wait(item.batchId);
  expect((await save()).status).toBe(0);
  expect(await saved()).toContain(name);
});
