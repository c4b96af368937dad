import { once } from "node:events";
import { mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type ImageHost, startImageHost } from "@penstock/testkit/image-host";
import { makeImage } from "@penstock/testkit/images";
import { noteDeadlocksOfStack } from "@penstock/testkit/run/deadlocks";
import { afterAll, afterEach, beforeAll, beforeEach, expect, test, vi } from "vitest";
import { penstock, stackProcesses, stillRunning } from "../fixtures/cli.ts";
import { folderWith } from "../fixtures/folder.ts";

let data: string;
let host: ImageHost;

beforeAll(async () => {
  data = await mkdtemp(join(tmpdir(), "penstock-cli-data-"));
});
beforeEach(async () => {
  host = await startImageHost();
});
afterEach(async () => {
  await host.stop();
  await penstock({ cwd: data }, "down", "--data", data);
});
afterAll(async () => {
  noteDeadlocksOfStack(data);
  await rm(data, { recursive: true, force: true });
});

const release = async () => host.serve("/a.jpg", await makeImage());

/** A catalogue whose image is put off until `release()`. */
async function heldCatalogue() {
  const url = host.serve("/a.jpg", { status: 429, headers: { "retry-after": "1" } });
  return { cwd: await folderWith({ "list.csv": `sku,url\nA,${url}\n` }), env: { PENSTOCK_DATA: data } };
}

// By the second try the command has long had its batch.
const fetched = () => vi.waitUntil(() => host.requests.length > 1, { timeout: 50_000 });

test("commands start and share the stack, and the last to finish leaves no process", async () => {
  const place = await heldCatalogue();
  const slow = penstock(place, "thumbnails", "list.csv", "--json");
  const quick = penstock(place, "--json", "tenants", "list");
  expect(JSON.parse((await quick).stdout).data).toMatchObject([{ id: "default" }]);
  await fetched();
  const pids = stackProcesses(data);
  expect(pids.length).toBeGreaterThan(5);
  await release();
  expect(await slow).toMatchObject({ status: 0 });
  expect(JSON.parse((await slow).stdout)).toMatchObject({ status: "succeeded" });
  expect(stillRunning(pids)).toEqual([]);
});

test("--detach returns while the batch runs, and the stack stays until down", async () => {
  const place = await heldCatalogue();
  const detached = await penstock(place, "thumbnails", "list.csv", "--detach", "--json");
  const { id, status } = JSON.parse(detached.stdout);
  expect([detached.status, status]).toEqual([0, "running"]);
  await release();
  expect(await penstock(place, "status", id, "--wait")).toMatchObject({ status: 0 });
  const pids = stackProcesses(data);
  expect(pids.length).toBeGreaterThan(5);
  expect((await penstock(place, "down")).stdout).toMatch(/has stopped/);
  expect(stillRunning(pids)).toEqual([]);
  expect(await penstock(place, "down")).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/not running/),
  });
});

test("outputs that the store has lost or damaged are named, and the others are saved as they are stored", async () => {
  const place = { cwd: await folderWith({ "50% #1.jpg": await makeImage() }), env: { PENSTOCK_DATA: data } };
  const { id } = JSON.parse((await penstock(place, "thumbnails", "50% #1.jpg", "--detach", "--json")).stdout);
  await penstock(place, "status", id, "--wait");
  const [lost, damaged, ...kept] = JSON.parse((await penstock(place, "items", id, "--json")).stdout).data[0]
    .outputs;
  await rm(join(data, "objects", lost.key));
  await writeFile(join(data, "objects", damaged.key), Buffer.alloc(damaged.bytes));

  expect(await penstock(place, "results", id, "--out", "out")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(
      /lacks 1 output, such as one of 50% #1.jpg.*1 damaged output.*thumbnails\/50/s,
    ),
  });
  const { outputs } = JSON.parse(await readFile(join(place.cwd, "out/results.jsonl"), "utf8"));
  const saved = outputs.filter(({ file }) => file);
  expect(saved).toMatchObject(kept);
  for (const { file, key } of saved)
    expect(await readFile(join(place.cwd, "out", file))).toEqual(await readFile(join(data, "objects", key)));
});

test("a --detach that is refused leaves no stack behind", async () => {
  const refused = await penstock(
    await heldCatalogue(),
    "thumbnails",
    "list.csv",
    "--detach",
    "--preset",
    "nope",
  );
  expect(refused).toMatchObject({ status: 1, stderr: expect.stringMatching(/preset/) });
  expect(stackProcesses(data)).toEqual([]);
});

test("Ctrl-C leaves no process, and the same command picks the batch up, but only while it is unfinished", async () => {
  const place = await heldCatalogue();
  const command = () => penstock(place, "thumbnails", "list.csv", "--json");
  const first = command();
  await fetched();
  const pids = stackProcesses(data);
  expect(pids.length).toBeGreaterThan(5);
  first.child.kill("SIGINT");
  const { status, stderr } = await first;
  expect(status).toBe("SIGINT");
  expect(stillRunning(pids)).toEqual([]);

  const id = /penstock status (\S+) --wait/.exec(stderr)[1];
  expect(JSON.parse((await penstock(place, "thumbnails", "list.csv", "--json", "--detach")).stdout).id).toBe(
    id,
  );
  await release();
  expect((await penstock(place, "status", id, "--wait")).status).toBe(0);
  expect(JSON.parse((await command()).stdout).id).not.toBe(id);
});

test("up prints one line when ready, serves run and migrate, and stops everything on SIGTERM", async () => {
  const cwd = await folderWith({});
  const up = penstock({ cwd }, "up", "--port", "0", "--data", data, "--json");
  const [line] = await once(up.child.stdout, "data");
  const info = JSON.parse(line);
  const pids = stackProcesses(data);
  expect(pids).toEqual(expect.arrayContaining(info.services.map(({ pid }) => pid)));

  const env = {
    DATABASE_URL: info.databaseUrl,
    REDIS_URL: info.redisUrl,
    PENSTOCK_STORAGE_URL: info.storageUrl,
    PENSTOCK_HOST: "127.0.0.1",
    PENSTOCK_OPS_PORT: "0",
  };
  expect(await penstock({ cwd, env }, "migrate", "--json")).toMatchObject({ status: 0 });
  const reconciler = penstock({ cwd, env }, "run", "reconciler");
  await once(reconciler.child.stdout, "data");
  reconciler.child.kill("SIGTERM");
  expect((await reconciler).status).toBe(0);
  const unconfigured = await penstock({ cwd, env: { ...env, DATABASE_URL: "" } }, "run", "reconciler");
  expect(unconfigured.status).not.toBe(0);
  expect(unconfigured.stdout + unconfigured.stderr).toMatch(/DATABASE_URL/);

  up.child.kill("SIGTERM");
  expect(await up).toMatchObject({ status: 0, stdout: String(line) });
  expect(stillRunning(pids)).toEqual([]);
});

test("the demo runs both examples, twice over, and leaves no process", async () => {
  const place = { cwd: await folderWith({}), env: { PENSTOCK_DATA: data } };
  for (const documents of [8, 16]) {
    const { status, stdout } = await penstock(place, "demo", "--out", "out");
    expect(status).toBe(0);
    expect(stdout).toMatch(new RegExp(`6 succeeded, 1 rejected.*T-1048.*demo-support +${documents} `, "s"));
  }
  expect(await readdir(join(place.cwd, "out/thumbnails/PLANT-POT"))).toHaveLength(10);
  expect(stackProcesses(data)).toEqual([]);
});

test("a dry run, a refused input and a wrong command line start nothing", async () => {
  const cwd = await folderWith({
    "list.csv": "sku,url\nA,http://localhost/a.jpg\nB,ftp://b\nC,\n",
    "bad.csv": "a,b\n1,2",
  });
  const place = { cwd, env: { PENSTOCK_DATA: join(cwd, "data") } };
  const dry = await penstock(place, "thumbnails", "list.csv", "--dry-run", "--json", "--out", "out");
  expect(dry.status).toBe(0);
  expect(JSON.parse(dry.stdout)).toMatchObject({
    layout: "plain",
    items: [{ ref: "A", position: 1, row: 2, url: "http://localhost/a.jpg" }],
    rejected: [{ row: 3, reason: { code: "invalid_url" } }],
    skippedRows: 1,
  });
  for (const [status, cause, ...args] of [
    [1, /--url-column/, "thumbnails", "bad.csv"],
    [1, /nope\.csv does not exist/, "summarize", "nope.csv"],
    [2, /unknown option/, "thumbnails", "list.csv", "--outt", "x"],
    [2, /--detach/, "thumbnails", "list.csv", "--detach", "--out", "x"],
    [2, /--state/, "items", "b", "--state", "done"],
    [2, /YYYY-MM/, "usage", "--month", "May"],
    [2, /unknown command/, "frobnicate"],
  ]) {
    expect(await penstock(place, ...args, "--json")).toEqual({
      status,
      stdout: "",
      stderr: expect.stringMatching(cause),
    });
  }
  expect(await readdir(cwd)).toEqual(["bad.csv", "list.csv"]);
});
