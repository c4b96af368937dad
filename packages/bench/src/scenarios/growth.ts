import { type TestTenant, UNLIMITED } from "@penstock/testkit/system";
import { distinct, loadSets } from "../corpus.ts";
import { BILLED, exportOf, newProvider, newTexts } from "../documents.ts";
import { median, seconds } from "../measure.ts";
import { peakDuring, residentMegabytes } from "../memory.ts";
import { newImageHost, newStack } from "../resources.ts";
import { flat, type Scenario, under } from "../scenario.ts";
import { emptyObjects, finishUpkeep, storeImages, storeObjects } from "../stored.ts";
import { catalogueOf, reconcile, timeImport } from "../timed-work.ts";

/** Calls `look` over and over until `work` ends, and gives the most that it saw. */
export const workerMemory: Scenario = async function* ({ corpus }) {
  const system = await newStack();
  const images = (await loadSets(corpus)).flatMap((set) => set.images);
  const host = await newImageHost();
  host.fallback(({ path }) =>
    distinct(images[Number(path.slice(1)) % images.length] ?? Buffer.alloc(0), path),
  );
  const tenant = await system.tenant(UNLIMITED);
  const peakOver = (from: number, to: number): Promise<number> => {
    const urls = Array.from({ length: to - from }, (_, n) => `${host.url}/${from + n}`);
    return peakDuring(
      timeImport(tenant, "thumbnail", catalogueOf(urls)),
      residentMegabytes(system, "thumbnail-worker"),
    );
  };
  const first = await peakOver(0, 500);
  const middle = await peakOver(500, 4500);
  const last = await peakOver(4500, 5000);
  const peak = Math.max(first, middle, last);
  yield under("a thumbnail worker's peak memory over 5,000 mixed images", peak, 600, " MB");
  yield flat("… over the last 500, beside the first", last, first, " MB");
};

export const millionRows: Scenario = async function* () {
  const system = await newStack();
  const host = await newImageHost();
  const large = await system.tenant({ limits: { thumbnail: { perSecond: 1 } } });
  const small = await system.tenant();
  const catalogue = new Blob([
    catalogueOf(Array.from({ length: 1_000_000 }, (_, n) => `${host.url}/products/${n}/main.jpg`)),
  ]);
  const importing = seconds(() => large.import(catalogue, { kind: "thumbnail" }));
  const [memory, latency] = await Promise.all([
    peakDuring(importing, residentMegabytes(system, "ingest")),
    peakDuring(importing, () =>
      seconds(() => small.submit({ kind: "summary", items: [{ ref: "a", text: "Hello." }] })),
    ),
  ]);
  yield under("a catalogue of 1,000,000 rows is accepted", await importing, 60, " s");
  yield under("… ingest's peak memory", memory, 400, " MB");
  yield under("… another tenant's slowest submission meanwhile", latency, 1, " s");
};

export const millionObjects: Scenario = async function* () {
  const system = await newStack();
  const images = await storeImages(system, await system.tenant(), 100_000);
  await emptyObjects(system, images);
  await storeObjects(system, images);
  await finishUpkeep(system);
  const reconciling = seconds(() => reconcile(system, {}, 1_000_000));
  const memory = await peakDuring(reconciling, residentMegabytes(system, "reconciler"));
  yield under("1,000,000 objects are reconciled", await reconciling, 60, " s");
  yield under("… the reconciler's peak memory", memory, 300, " MB");
};

/** Milliseconds per item of a new batch, and per round of the usual queries. */
async function costs(
  tenant: TestTenant,
  runs: number,
  storedBatch: string,
): Promise<{ item: number; queries: number }> {
  const items: number[] = [];
  for (let run = 0; run < runs; run++)
    items.push((await timeImport(tenant, "summary", exportOf(newTexts(10_000)))).time / 10);
  const queries: number[] = [];
  for (let n = 0; n < 200; n++) {
    const round = async (): Promise<void> => {
      await tenant.batches.get(storedBatch);
      await tenant.batches.items(storedBatch).page({ cursor: String(n * 400) });
      await tenant.items.find(`T-${n * 400}`, { latest: true }).page();
      await tenant.ledger.list({ batch: storedBatch }).page();
      await tenant.usage();
    };
    queries.push(1000 * (await seconds(round)));
  }
  return { item: median(items), queries: median(queries) };
}

export const storedItems: Scenario = async function* ({ runs }) {
  const { bill, profiles } = await newProvider();
  const system = await newStack({ profiles });
  const tenant = await system.tenant(BILLED);
  async function store(): Promise<string> {
    bill.length = 0;
    return (await timeImport(tenant, "summary", exportOf(newTexts(100_000)))).batchId;
  }
  const batchId = await store();
  const few = await costs(tenant, runs, batchId);
  for (let hundreds = 1; hundreds < 10; hundreds++) await store();
  const many = await costs(tenant, runs, batchId);

  yield flat("an item with 1,000,000 stored, beside 100,000", many.item, few.item, " ms");
  yield flat("five queries with 1,000,000 stored, beside 100,000", many.queries, few.queries, " ms");
};
