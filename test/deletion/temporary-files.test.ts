import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CLI, testEnv } from "@penstock/testkit/built-apps";
import { startFaultProxy } from "@penstock/testkit/fault-proxy";
import { type System, startSystem } from "@penstock/testkit/system";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";

// Larger than the sockets' buffers, so that the receiver has stored a part of it once all of it is sent.
const TICKETS = `id,text\n${`1,${"My parcel is late. ".repeat(500)}\n`.repeat(3000)}`;

let folder: string;
let system: System;
const temporaryFolder = (owner) => join(folder, owner);
beforeAll(async () => {
  folder = mkdtempSync(join(tmpdir(), "penstock-killed-"));
  for (const owner of ["cli", "ingest"]) mkdirSync(temporaryFolder(owner));
  system = await startSystem({ env: { TMPDIR: temporaryFolder("ingest") } });
});
afterAll(async () => {
  await system?.stop();
  rmSync(folder, { recursive: true });
});

const leftBy = (owner) => readdirSync(temporaryFolder(owner)).filter((name) => name.startsWith("penstock"));

test("a CLI that is killed while it submits leaves nothing in the temporary folder", async () => {
  const [{ key }, proxy] = await Promise.all([system.tenant(), startFaultProxy(system.info.url)]);
  onTestFinished(() => proxy.stop());
  writeFileSync(join(folder, "tickets.csv"), "id,text\n1,My parcel is late.");
  const submitting = proxy.freezeAt("POST /v1/imports");
  const cli = spawn(process.execPath, [CLI, "summarize", join(folder, "tickets.csv")], {
    env: { ...testEnv(), TMPDIR: temporaryFolder("cli"), PENSTOCK_URL: proxy.url, PENSTOCK_API_KEY: key },
    stdio: "ignore",
  });

  await submitting;
  cli.kill("SIGKILL");
  await once(cli, "exit");
  expect(leftBy("cli")).toEqual([]);
});

test("an ingest that is killed during an import leaves nothing in the temporary folder", async () => {
  const { key } = await system.tenant();
  const upload = request(`${system.info.url}/v1/imports?kind=summary`, {
    method: "POST",
    headers: { authorization: `Bearer ${key}` },
  });
  await new Promise((sent) => upload.write(TICKETS, sent));

  const broken = once(upload, "error");
  process.kill(system.info.services.find(({ name }) => name === "ingest").pid, "SIGKILL");
  await broken;
  expect(leftBy("ingest")).toEqual([]);
});
