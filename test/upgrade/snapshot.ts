import { hash } from "node:crypto";
import { text } from "node:stream/consumers";
import { collect } from "@penstock/testkit/system";
import { until } from "@penstock/testkit/until";

/**
 * Everything that the API says about these tenants. Compare two snapshots with `toMatchObject`, which allows new
 * fields and nothing else.
 */
export async function takeSnapshot(cluster, { tenants, reportId }) {
  const each = await Promise.all(
    tenants.map(async (tenant) => [tenant.id, await readTenant(cluster, tenant)]),
  );
  return { tenants: Object.fromEntries(each), report: await cluster.admin.reconciliations.get(reportId) };
}

/** Resolves once the reconciler has sent these tenants' webhooks and added their work to the overview's history. */
export async function waitForReconciler(cluster, tenants) {
  for (const tenant of tenants) {
    const batches = await collect(tenant.batches.list());
    const succeeded = batches.reduce((sum, { counts }) => sum + counts.succeeded, 0);
    const stopped = batches.filter(({ status }) => status !== "running");
    await until(`the history of ${tenant.id}`, async () => {
      const { samples } = await tenant.overview("15m");
      return samples.reduce((sum, sample) => sum + sample.succeeded, 0) === succeeded;
    });
    await until(`the webhooks of ${tenant.id}`, async () => {
      const delivered = (await readDeliveries(cluster, tenant)).filter(({ state }) => state === "delivered");
      return delivered.length === stopped.length;
    });
  }
}

/** The SHA-256 of each output of these items, by its URL. */
export async function readOutputs(items) {
  const checksums = {};
  for (const { url } of items.flatMap(({ outputs = [] }) => outputs)) {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${url} answered ${response.status}`);
    checksums[url] = hash("sha256", Buffer.from(await response.arrayBuffer()));
  }
  return checksums;
}

async function readTenant(cluster, tenant) {
  const { admin } = cluster;
  const batches = await collect(tenant.batches.list());
  const { backlog, oldest, statuses } = await tenant.overview("24h");
  return {
    me: await tenant.me(),
    settings: await admin.tenants.get(tenant.id),
    keys: await collect(admin.keys.list(tenant.id)),
    presets: await collect(tenant.presets.list()),
    batches: await Promise.all(batches.map((batch) => readBatch(tenant, batch))),
    outcomes: await tenant.outcomes(),
    search: await tenant.search("T"),
    ledger: await collect(tenant.ledger.list()),
    ledgerCsv: parseCsv(await text(await tenant.ledger.csv())),
    statement: await tenant.usage(batches[0].createdAt.slice(0, "YYYY-MM".length)),
    calls: await readEach(["measured", "estimated", "unbilled", "unknown"], (outcome) =>
      collect(admin.calls.list({ tenant: tenant.id, outcome })),
    ),
    deliveries: await readDeliveries(cluster, tenant),
    overview: { backlog, oldest, statuses },
    // Time adds empty steps to the history, so only those with work in them are kept.
    history: await readEach(["15m", "24h", "7d"], async (range) =>
      (await tenant.overview(range)).samples.filter((step) => step.succeeded + step.unsuccessful > 0),
    ),
  };
}

async function readBatch(tenant, batch) {
  const items = await collect(tenant.batches.items(batch.id));
  const results = async (format) => text(await tenant.batches.results(batch.id, format));
  return {
    batch,
    items,
    histories: await Promise.all(items.map(({ id }) => tenant.items.get(id))),
    itemsOfFirstRef: await collect(tenant.items.find(items[0].ref)),
    outputs: await readOutputs(items),
    outcomes: await tenant.outcomes(batch.id),
    csv: parseCsv(await results("csv")),
    jsonl: (await results("jsonl"))
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  };
}

/** The release's client has no call for this route. */
export async function readDeliveries({ balancer, adminKey }, tenant) {
  const response = await fetch(`${balancer.url}/v1/deliveries?tenant=${tenant.id}&limit=1000`, {
    headers: { authorization: `Bearer ${adminKey}` },
  });
  if (!response.ok) throw new Error(`/v1/deliveries answered ${response.status}`);
  return (await response.json()).data;
}

async function readEach(names, read) {
  return Object.fromEntries(await Promise.all(names.map(async (name) => [name, await read(name)])));
}

/** An object for each row, so that a new column counts as a new field. Cells keep their quotes. */
function parseCsv(csv) {
  const rows = [[]];
  for (const [, cell, end] of `${csv.trim()}\n`.matchAll(/((?:"[^"]*")+|[^,\r\n]*)(,|\r?\n)/g)) {
    rows.at(-1).push(cell);
    if (end !== ",") rows.push([]);
  }
  const [header, ...records] = rows.slice(0, -1);
  return records.map((cells) => Object.fromEntries(header.map((name, column) => [name, cells[column]])));
}
