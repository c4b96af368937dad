import { once } from "node:events";
import { chmod, mkdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { type AddressInfo, connect, createServer } from "node:net";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { createScene, envAt, isAlive, PATIENTLY, pidsOf } from "../../fixtures/scene.ts";
import { stopStack } from "../index.ts";

async function askRedis(url: string, command: string, { authenticate = true } = {}) {
  const { port, password } = new URL(url);
  const socket = connect(Number(port), "127.0.0.1");
  socket.write(`${authenticate ? `AUTH ${password}\r\n` : ""}${command}\r\nQUIT\r\n`);
  return (await socket.toArray()).join("");
}

async function occupy(port: number) {
  const server = createServer().listen(port, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  return (server.address() as AddressInfo).port;
}

test("services get the stack's own servers, and the rest of the caller's environment", async () => {
  const scene = await createScene();
  const foreign = {
    DATABASE_URL: "postgres://127.0.0.1:1/other",
    PGSSLMODE: "require",
    PENSTOCK_HOST: "::1",
  };
  const env = { ...process.env, ...foreign, PENSTOCK_PROFILES: "profiles.json", MALLOC_ARENA_MAX: "4" };
  const { info } = await scene.start({ env, workers: 2 });

  const workers = info.services.filter(({ name }) => name === "thumbnail-worker");
  expect(workers).toHaveLength(2);
  const seen = await envAt(workers[0].opsUrl);
  expect(seen).toMatchObject({
    DATABASE_URL: info.databaseUrl,
    REDIS_URL: info.redisUrl,
    PENSTOCK_ADMIN_KEY: info.adminKey,
    PENSTOCK_HOST: "127.0.0.1",
    PENSTOCK_STORAGE_URL: pathToFileURL(join(scene.dataDir, "objects")).href,
    PENSTOCK_PROFILES: resolve("profiles.json"),
    MALLOC_ARENA_MAX: "4",
  });
  expect(Number(seen.UV_THREADPOOL_SIZE)).toBeGreaterThan(12);
  expect(seen.PGSSLMODE).toBeUndefined();
  expect(await askRedis(info.redisUrl, "PING", { authenticate: false })).toContain("NOAUTH");
});

test("a stack stops its services before its servers, and comes back with its data and key", async () => {
  const scene = await createScene(`it's a "folder" é ${"long".repeat(30)}`);
  const first = await scene.start();
  await askRedis(first.info.redisUrl, "SET colour teal");
  await first.stop();
  expect(pidsOf(first.info).filter(isAlive)).toEqual([]);
  expect(await readFile(join(scene.dataDir, "logs/ingest.log"), "utf8")).toContain(
    "stopped before the database",
  );

  const { info } = await scene.start({ port: undefined });
  const { adminKey, databaseUrl, url } = first.info;
  expect(info).toMatchObject({ adminKey, databaseUrl, url });
  expect(await askRedis(info.redisUrl, "GET colour")).toContain("teal");
});

test("every part that is killed comes back at the same address", async () => {
  const { info } = await (await createScene()).start();
  const before = structuredClone(info);
  for (const pid of pidsOf(before)) process.kill(pid, "SIGKILL");

  await expect.poll(() => pidsOf(info).filter((pid) => pidsOf(before).includes(pid)), PATIENTLY).toEqual([]);
  expect(pidsOf(info).every(isAlive)).toBe(true);
  expect(info.url).toBe(before.url);
  expect(info.services.map(({ opsUrl }) => opsUrl)).toEqual(before.services.map(({ opsUrl }) => opsUrl));
  expect(await askRedis(before.redisUrl, "PING")).toContain("PONG");
});

test.each(["reconciler", "migrate"])("if %s fails, the start says why and leaves nothing", async (name) => {
  const scene = await createScene();
  await expect(scene.start({ env: { ...process.env, FAILING: name } })).rejects.toThrow(
    `${name}: PENSTOCK_EXAMPLE is not a number`,
  );
  expect(await scene.serversListen()).toBe(false);
  expect(JSON.parse(await readFile(join(scene.dataDir, "run/processes.json"), "utf8")).processes).toEqual([]);
  await scene.start();
});

test("a port that was asked for must be free, and one that was only remembered need not be", async () => {
  const scene = await createScene();
  const first = await scene.start();
  await first.stop();
  const port = await occupy(Number(new URL(first.info.url).port));
  await occupy(Number(new URL(first.info.databaseUrl).port));

  await expect(scene.start({ port })).rejects.toThrow(`Port ${port} is in use`);
  const { info } = await scene.start({ port: undefined });
  expect(info.url).not.toBe(first.info.url);
  expect(info.databaseUrl).not.toBe(first.info.databaseUrl);
});

test("of several stacks started at once on one folder, one runs and the others say where", async () => {
  const scene = await createScene();
  const results = await Promise.allSettled([1, 2, 3, 4].map(() => scene.start()));
  const stacks = results.flatMap((result) => (result.status === "fulfilled" ? [result.value] : []));
  expect(stacks).toHaveLength(1);
  for (const result of results.filter((each) => each.status === "rejected")) {
    expect(result.reason.message).toContain(`already running, at ${stacks[0].info.url}`);
  }
  expect(await stopStack(scene.dataDir)).toBe(true);
  await stacks[0].stopped;
  expect(await stopStack(scene.dataDir)).toBe(false);
});

test("an empty folder is closed to other users, and one with other files in it keeps its mode", async () => {
  const scene = await createScene();
  const modeOf = async (name: string) => (await stat(join(scene.dataDir, name))).mode & 0o777;
  await mkdir(scene.dataDir, { mode: 0o755 });
  await (await scene.start()).stop();
  expect(await modeOf(".")).toBe(0o700);
  expect(await modeOf("..")).toBe(0o700);

  await chmod(scene.dataDir, 0o755);
  await scene.start();
  expect(await modeOf(".")).toBe(0o755);
  for (const name of ["stack.json", "postgres", "redis", "objects", "logs", "run"]) {
    expect((await modeOf(name)) & 0o077, name).toBe(0);
  }
});

test("a stack starts although Redis's files are damaged and Postgres's pid is another program's", async () => {
  const scene = await createScene();
  await (await scene.start()).stop();
  const pidFile = join(scene.dataDir, "postgres/postmaster.pid");
  await writeFile(pidFile, "1\n");
  await rm(join(scene.dataDir, "redis/appendonlydir"), { recursive: true, force: true });
  await writeFile(join(scene.dataDir, "redis/appendonly.aof"), "not a log of commands\r\n");

  const said: string[] = [];
  const { info } = await scene.start({ log: (line) => said.push(line) });
  expect(said.join()).toContain("Redis cannot read its files");
  expect(await askRedis(info.redisUrl, "PING")).toContain("PONG");
});

test("a database whose passwords are lost is left as it is", async () => {
  const scene = await createScene();
  await mkdir(join(scene.dataDir, "postgres"), { recursive: true });
  await expect(scene.start()).rejects.toThrow("no stack.json");
});
