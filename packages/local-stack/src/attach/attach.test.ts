import { cp, readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createScene, envAt, isAlive, PATIENTLY, pidsOf } from "../../fixtures/scene.ts";
import { stopStack } from "../index.ts";

test("commands that start at the same moment share a stack, and the last to finish stops it", async () => {
  const scene = await createScene();
  const [first, second, last] = await Promise.all([1, 2, 3].map(() => scene.command("attach")));
  expect([second.info, last.info]).toEqual([first.info, first.info]);

  expect(await Promise.all([first.finish(), second.finish()])).toMatchObject([{ status: 0 }, { status: 0 }]);
  expect(pidsOf(last.info).every(isAlive)).toBe(true);
  expect(await last.finish()).toMatchObject({ status: 0 });
  expect(pidsOf(last.info).filter(isAlive)).toEqual([]);
});

test("a killed command's stack stops, and the next command gets a new one", async () => {
  const scene = await createScene();
  const killed = await scene.command("attach");
  killed.child.kill("SIGKILL");
  await killed.exited;

  const next = await scene.command("attach");
  expect(pidsOf(killed.info).filter(isAlive)).toEqual([]);
  expect(await envAt(next.info.url)).toMatchObject({ PENSTOCK_ADMIN_KEY: killed.info.adminKey });
});

test("a command that is killed while its stack starts leaves nothing running", async () => {
  const scene = await createScene();
  const { child } = scene.spawnCommand("attach", { NEVER_READY: "ingest" });
  await expect.poll(scene.serversListen, PATIENTLY).toBe(true);
  child.kill("SIGKILL");
  const processes = async () =>
    JSON.parse(await readFile(join(scene.dataDir, "run/processes.json"), "utf8")).processes;
  await expect.poll(processes, PATIENTLY).toEqual([]);
  expect(await scene.serversListen()).toBe(false);
});

test("a command whose stack cannot start fails with the service's message", async () => {
  const scene = await createScene();
  const { exited } = scene.spawnCommand("attach", { FAILING: "ingest" });
  expect(await exited).toEqual({
    status: 1,
    errors: expect.stringContaining("PENSTOCK_EXAMPLE is not a number"),
  });
});

test("a detached stack outlives later commands, and runs until it is stopped", async () => {
  const scene = await createScene();
  const detached = await scene.command("detach", { PENSTOCK_ALLOW_SOURCES: "127.0.0.0/8" });
  await detached.finish();
  const later = await scene.command("attach", {
    PENSTOCK_ALLOW_SOURCES: "127.0.0.0/8",
    PENSTOCK_PROFILES: "p.json",
  });
  await later.finish();
  expect(later.ignoredSettings).toEqual(["PENSTOCK_PROFILES"]);
  expect(pidsOf(detached.info).every(isAlive)).toBe(true);

  await stopStack(scene.dataDir);
  expect(pidsOf(detached.info).filter(isAlive)).toEqual([]);
});

test("commands never stop a stack that was started with up, but down does", async () => {
  const scene = await createScene();
  const up = await scene.command("up");
  await (await scene.command("attach")).finish();
  expect(pidsOf(up.info).every(isAlive)).toBe(true);

  await stopStack(scene.dataDir);
  expect([up.child.pid, ...pidsOf(up.info)].filter(isAlive)).toEqual([]);
  expect(await up.exited).toMatchObject({ status: 0 });
});

test("a signal ends up cleanly, even before it is ready", async () => {
  const scene = await createScene();
  const up = scene.spawnCommand("up", { NEVER_READY: "reconciler" });
  await expect.poll(scene.serversListen, PATIENTLY).toBe(true);
  up.child.kill("SIGINT");
  expect(await up.exited).toMatchObject({ status: 0 });
  expect(await scene.serversListen()).toBe(false);
});

test("the parts of a killed supervisor end by themselves", async () => {
  const up = await (await createScene()).command("up");
  up.child.kill("SIGKILL");
  await expect.poll(() => pidsOf(up.info).filter(isAlive), PATIENTLY).toEqual([]);
});

test("the next start ends what a killed supervisor left, hung parts too", async () => {
  const scene = await createScene();
  const up = await scene.command("up");
  for (const pid of pidsOf(up.info)) process.kill(pid, "SIGSTOP");
  up.child.kill("SIGKILL");
  await up.exited;

  const { info } = await scene.start({ port: undefined });
  expect(pidsOf(up.info).filter(isAlive)).toEqual([]);
  expect(info.url).toBe(up.info.url);
});

test("starting from a copy of a running stack's records leaves that stack alone", async () => {
  const [original, copy] = [await createScene(), await createScene()];
  const { info } = await original.start();
  const pids = pidsOf(info);
  await cp(join(original.dataDir, "run/processes.json"), join(copy.dataDir, "run/processes.json"));
  await copy.start();
  expect(pids.every(isAlive)).toBe(true);
});
