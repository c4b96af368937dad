import { spawn } from "node:child_process";
import { once } from "node:events";
import { MAX_FINDINGS, NO_DRIFT } from "@penstock/contracts";
import { openStore } from "@penstock/storage";
import { bundleOf } from "@penstock/testkit/built-apps";
import { startImageHost } from "@penstock/testkit/image-host";
import { makeImage } from "@penstock/testkit/images";
import { collect, startSystem, UNLIMITED } from "@penstock/testkit/system";
import { until } from "@penstock/testkit/until";
import { expect, onTestFinished, test } from "vitest";
import { asAdmin, penstock } from "../command.ts";
import { finish, keysOf, reconcile, started, UNSCHEDULED } from "./scene.ts";

const reconcilerOf = ({ info }) => info.services.find(({ name }) => name === "reconciler").pid;

async function addReplica({ info }, env) {
  const addresses = {
    DATABASE_URL: info.databaseUrl,
    REDIS_URL: info.redisUrl,
    PENSTOCK_STORAGE_URL: info.storageUrl,
  };
  const replica = spawn(process.execPath, [bundleOf("reconciler")], {
    env: { ...addresses, ...env },
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  });
  onTestFinished(() => void replica.kill("SIGKILL"));
  await once(replica, "message");
}

/** A run that waits for a repair until the host is released. */
async function startHangingRun(system) {
  const host = await started(startImageHost());
  const image = await makeImage();
  const url = host.serve("/a.jpg", (_, nthTime) => (nthTime === 1 ? image : { hang: image }));
  const [item] = await finish(await system.tenant(), { kind: "thumbnail", items: [{ ref: "a", url }] });
  await (await openStore(system.info.storageUrl)).delete([keysOf(item)[0]]);
  const { id } = await system.admin.reconciliations.start();
  await until("the repair to start", () => host.requests.length === 2);
  return { id, host };
}

test("the schedule starts one run per tick, however many replicas there are", async () => {
  const env = { PENSTOCK_RECONCILE_CRON: "*/2 * * * * *" };
  const system = await started(startSystem({ env }));
  await Promise.all([addReplica(system, env), addReplica(system, env)]);
  const reports = await until("four runs", async () => {
    const finished = (await collect(system.admin.reconciliations.list())).filter(
      ({ status }) => status !== "running",
    );
    return finished.length >= 4 && finished;
  });
  for (const report of reports)
    expect(report).toMatchObject({ trigger: "schedule", status: "finished", prune: false });
  const ticks = reports.map(({ createdAt }) => Math.floor(Date.parse(createdAt) / 2000));
  expect(new Set(ticks).size).toBe(ticks.length);
});

test.each(["SIGKILL", "SIGSTOP"])("a run whose replica gets %s is finished by another", async (signal) => {
  const system = await started(startSystem({ env: UNSCHEDULED }));
  const { id, host } = await startHangingRun(system);
  const { startedAt } = await system.admin.reconciliations.get(id);
  await addReplica(system, UNSCHEDULED);
  const pid = reconcilerOf(system);
  process.kill(pid, signal);
  if (signal === "SIGSTOP") onTestFinished(() => void process.kill(pid, "SIGCONT"));

  await until(
    "it to be taken up",
    async () => (await system.admin.reconciliations.get(id)).startedAt > startedAt,
  );
  host.release();
  expect(await system.admin.reconciliations.wait(id)).toMatchObject({
    status: "finished",
    counts: { remaining: 0 },
  });
});

test("SIGTERM fails the run that is under way, and its repairs go on", async () => {
  const system = await started(startSystem({ env: UNSCHEDULED }));
  const { id, host } = await startHangingRun(system);
  process.kill(reconcilerOf(system), "SIGTERM");
  expect(await system.admin.reconciliations.wait(id)).toMatchObject({
    status: "failed",
    error: { code: "interrupted" },
  });
  host.release();
  await until(
    "the repair",
    async () => (await collect(system.admin.reconciliations.unrestored())).length === 0,
  );
});

test("a run stops waiting for a repair that does not end, and says so", async () => {
  const system = await started(startSystem({ env: { ...UNSCHEDULED, PENSTOCK_REPAIR_WAIT_SECONDS: "0.2" } }));
  const { id } = await startHangingRun(system);
  expect(await system.admin.reconciliations.wait(id)).toMatchObject({
    status: "finished",
    counts: { missing: 1, restored: 0, remaining: 1 },
    findings: [{ outcome: "repairing", ref: "a" }],
  });
});

test("a report keeps only so many findings, but the command lists every lost object", async () => {
  const system = await started(startSystem({ env: UNSCHEDULED }));
  const shop = await system.tenant();
  const lost = 2 * MAX_FINDINGS + 500;
  await system.sql(
    `insert into objects (key, state, bytes, checksum)
     select $1 || '/uploads/' || md5(n::text), 'committed', 1, sha256(n::text::bytea) from generate_series(1, $2) n`,
    [shop.id, lost],
  );
  const printed = JSON.parse((await penstock(asAdmin(system), "reconcile", "--json")).stdout);
  expect(new Set(printed.findings.map(({ key }) => key)).size).toBe(lost);
  const stored = await system.admin.reconciliations.get(printed.id);
  expect([stored.counts.missing, stored.findings.length]).toEqual([lost, MAX_FINDINGS]);
  await expect(shop.reconciliations.start()).rejects.toMatchObject({ status: 403 });
});

test("the audit finds nothing under load, and then each sum that was tampered with", async () => {
  const system = await started(startSystem({ env: UNSCHEDULED }));
  const desk = await system.tenant({ limits: { summary: { ...UNLIMITED.limits.summary, perSecond: 400 } } });
  const items = Array.from({ length: 1500 }, (_, n) => ({
    ref: `T-${n}`,
    text: n % 100 ? `Parcel ${n % 1000} is late.` : "",
  }));
  const { id } = await desk.submit({ kind: "summary", items });
  await desk.batches.cancel(id);
  await desk.batches.retry(id, { states: ["cancelled"] });
  do expect((await reconcile(system)).counts).toEqual(NO_DRIFT);
  while ((await desk.batches.get(id)).status === "running");

  await system.sql(`
    update batches set succeeded = succeeded + 1;
    update ledger_totals set cost = cost + 1;
    update items set round = round + 1 where ref = 'T-1';
    update calls set outcome = 'open', hold_tokens = 5 where id = (select id from calls limit 1);
    update spending set spent_tokens = spent_tokens - 1`);
  const { counts, findings } = await reconcile(system);
  expect(counts).toEqual({ ...NO_DRIFT, discrepancies: 5, remaining: 5 });
  expect(findings).toMatchObject([
    { tenantId: desk.id, message: `The counts of batch ${id} are not those of its items.` },
    { message: `The totals of batch ${id} are not the sums of its entries.` },
    { ref: "T-1", message: expect.stringMatching(/ledger entries/) },
    { message: expect.stringMatching(/has outlived its attempt/) },
    { message: expect.stringMatching(/budget counters/) },
  ]);
});
