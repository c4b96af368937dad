import { setTimeout as sleep } from "node:timers/promises";
import { collect } from "@penstock/testkit/system";
import { until } from "@penstock/testkit/until";
import { afterAll, beforeAll, beforeEach, expect, onTestFailed, test } from "vitest";
import { startCluster } from "./cluster.ts";
import { answerStoredDocuments, fill } from "./fill.ts";
import { startLoad } from "./load.ts";
import { buildRelease } from "./release.ts";
import { useReleasedCli } from "./released-cli.ts";
import { readDeliveries, readOutputs, takeSnapshot, waitForReconciler } from "./snapshot.ts";
import { submitAndWait } from "./tenants.ts";
import { planUnfinishedWork } from "./unfinished.ts";

// These tests are the steps of one upgrade, from the release to this tree, so they run together and in order.

const upgrade = {};

beforeAll(async () => {
  const cluster = await startCluster(await buildRelease());
  upgrade.cluster = cluster;
  await cluster.install();

  const unfinished = planUnfinishedWork(cluster);
  cluster.provider.behave(
    (call, nth) => answerStoredDocuments(call, nth) ?? unfinished.answerDocuments(call),
  );
  const [stored, waiting] = await Promise.all([fill(cluster), unfinished.submit()]);

  const untouched = [stored.shop.tenant, stored.support.tenant, waiting.throttled, waiting.capped];
  await waitForReconciler(cluster, untouched);
  const snapshot = () => takeSnapshot(cluster, { tenants: untouched, reportId: stored.reportId });
  const before = await snapshot();

  const load = await startLoad(cluster);
  const tenants = [...untouched, waiting.retrying, waiting.working, load.tenant];
  Object.assign(upgrade, { unfinished, stored, snapshot, before, load, tenants });
}, 600_000);

// A client sees only a 500. Its cause is in a service's log, which the service writes a moment later.
beforeEach(() =>
  onTestFailed(async () => {
    await sleep(1000);
    console.error(upgrade.cluster.loggedErrors().slice(0, 5).join("\n"));
  }),
);

afterAll(() => upgrade.cluster?.stop());

test("no client call fails while the database is migrated under the released services", async () => {
  const { cluster, load, unfinished } = upgrade;
  // By then the services have prepared their statements, which a migration can break.
  await load.progress(3);
  await cluster.migrateToThisTree();
  unfinished.answerRunningCall();
  await load.progress(4);
}, 120_000);

test("the released services read everything back the same from the migrated database", async () => {
  expect(await upgrade.snapshot()).toMatchObject(upgrade.before);
});

test("no client call fails while the replicas are replaced one by one", async () => {
  const { cluster, load } = upgrade;
  try {
    for (const replica of cluster.releasedReplicas()) {
      await cluster.replace(replica);
      await load.progress(2);
    }
  } finally {
    await load.stop();
  }
  expect(cluster.balancer.statuses.filter((status) => status >= 500)).toEqual([]);
}, 180_000);

test("the new services read everything back the same", async () => {
  expect(await upgrade.snapshot()).toMatchObject(upgrade.before);
});

test("a revoked key stays revoked, and a used idempotency key still gives its batch", async () => {
  const { cluster, stored } = upgrade;
  await expect(cluster.client(stored.revokedKey).me()).rejects.toMatchObject({ status: 401 });
  for (const { request, id } of stored.shop.batches) {
    expect(await stored.shop.tenant.submit(request, { idempotencyKey: request.preset })).toMatchObject({
      id,
    });
  }
});

test("the work that the release left unfinished succeeds, with no failure counted", async () => {
  const { unfinished } = upgrade;
  await unfinished.letGo();
  for (const { tenant, id } of unfinished.batches) {
    await until(`a batch of ${tenant.id} to end`, async () => (await tenant.batches.get(id)).finishedAt);
  }
  for (const item of await unfinished.items())
    expect(item).toMatchObject({ state: "succeeded", failures: 0 });
});

test("every document has one entry, and the ledger equals the provider's bill", async () => {
  const { cluster, tenants } = upgrade;
  const entries = [];
  for (const tenant of tenants) {
    const batches = (await collect(tenant.batches.list())).filter(({ kind }) => kind === "summary");
    const documents = (await Promise.all(batches.map(({ id }) => collect(tenant.batches.items(id))))).flat();
    const ledger = await collect(tenant.ledger.list());
    expect(ledger.map(({ itemId }) => itemId).sort()).toEqual(documents.map(({ id }) => id).sort());
    entries.push(...ledger);
  }

  // The one call whose answer was lost before the upgrade is never charged, and the upgrade adds no other.
  expect(await collect(cluster.admin.calls.list({ outcome: "unknown" }))).toHaveLength(1);
  const billed = cluster.provider.bill.filter(
    ({ behaviour }) => !["rate_limited", "reset"].includes(behaviour),
  );
  const paid = entries.filter(({ profile }) => profile !== "builtin");
  const charged = paid.flatMap(({ calls }) => calls).filter(({ outcome }) => outcome === "measured");
  const requestIds = (calls) => calls.map(({ requestId }) => requestId).sort();
  expect(requestIds(charged)).toEqual(requestIds(billed));

  const total = (usages, field) => usages.reduce((sum, usage) => sum + Number(usage[field]), 0);
  const [entered, used] = [paid.map(({ usage }) => usage), billed.map(({ tokens }) => tokens)];
  const [input, output] = [total(used, "inputTokens"), total(used, "outputTokens")];
  expect([total(entered, "inputTokens"), total(entered, "outputTokens")]).toEqual([input, output]);
  // The mock's profile costs $1 for a million tokens of input, and $2 for a million of output.
  expect(total(entered, "costUsd")).toBeCloseTo((input + 2 * output) / 1e6, 9);
});

test("the same images keep their URLs and bytes, also when they are rendered anew", async () => {
  const { tenant, batches } = upgrade.stored.shop;
  const outputsBefore = (id) =>
    upgrade.before.tenants.shop.batches.find(({ batch }) => batch.id === id).outputs;
  async function expectSameOutputs(request, id) {
    const again = await submitAndWait(tenant, request);
    expect(await readOutputs(await collect(tenant.batches.items(again.id)))).toEqual(outputsBefore(id));
  }
  for (const { request, id } of batches) await expectSameOutputs(request, id);

  // Those outputs were already stored. Erasing a ref deletes its own, so the new worker must render them.
  await tenant.items.remove("MUG-1");
  for (const { id } of batches) {
    const [erased] = Object.keys(outputsBefore(id));
    expect((await fetch(erased, { method: "HEAD" })).status).toBe(404);
  }
  for (const { request, id } of batches) await expectSameOutputs(request, id);
});

test("the release's command line works against the new API", async () => {
  await useReleasedCli(upgrade.cluster);
}, 120_000);

test("every batch's webhook has arrived exactly once", async () => {
  const { cluster, tenants } = upgrade;
  const batches = (await Promise.all(tenants.map((tenant) => collect(tenant.batches.list())))).flat();
  const arrived = () => cluster.receiver.batchIds("batch.finished");
  await until("a webhook for each batch", () => batches.every(({ id }) => arrived().includes(id)));
  for (const tenant of tenants) {
    await until(`the deliveries of ${tenant.id} to end`, async () =>
      (await readDeliveries(cluster, tenant)).every(({ state }) => state === "delivered"),
    );
  }
  expect(arrived().sort()).toEqual(batches.map(({ id }) => id).sort());
  expect(cluster.receiver.batchIds("batch.blocked")).toHaveLength(1);
});

test("a deep reconciliation finds no drift", async () => {
  const { reconciliations } = upgrade.cluster.admin;
  const report = await reconciliations.wait((await reconciliations.start({ dryRun: true, deep: true })).id);
  expect(report).toMatchObject({
    status: "finished",
    findings: [],
    counts: { missing: 0, damaged: 0, orphaned: 0, discrepancies: 0, remaining: 0 },
  });
  expect(report.counts.expected).toBeGreaterThan(upgrade.before.report.counts.expected);
});

test("no process has logged an error", () => {
  expect(upgrade.cluster.loggedErrors()).toEqual([]);
});
