import { execFile } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { makeImage } from "@penstock/testkit/images";
import { type System, UNLIMITED } from "@penstock/testkit/system";
import { cliOf, cliWith } from "../cli.ts";
import { distinct } from "../corpus.ts";
import { flushDisks } from "../measure.ts";
import { newFolder, newStack } from "../resources.ts";
import type { Figure, Scenario } from "../scenario.ts";
import { finishUpkeep, storeDocuments, storeImages, storeObjects } from "../stored.ts";
import { reconcile } from "../timed-work.ts";
import { counted, timeWays } from "../ways.ts";

type Feature = (system: System, runs: number, size: number) => AsyncGenerator<Figure>;

const run = promisify(execFile);
const drain = async (download: Promise<ReadableStream>): Promise<void> =>
  (await download).pipeTo(new WritableStream());

const downloads: Feature = async function* (system, runs, size) {
  const tenant = await system.tenant();
  const command = (...words: string[]): Promise<void> => cliOf(system)(...words, "--tenant", tenant.id);
  const batches = {
    image: await storeImages(system, tenant, size),
    document: await storeDocuments(system, tenant, size),
  };
  await finishUpkeep(system);

  for (const [noun, { batchId }] of Object.entries(batches)) {
    for (const format of ["csv", "jsonl"] as const) {
      yield await timeWays(
        `results of ${counted(size, noun)} as ${format}`,
        runs,
        {
          CLI: () => command("results", batchId, "--format", format),
          API: () => drain(tenant.batches.results(batchId, format)),
        },
        { "bare select": () => system.sql("select * from items where batch_id = $1", [batchId]) },
      );
    }
  }
  yield await timeWays(`statement of ${counted(size, "document")}`, runs, {
    CLI: () => command("usage"),
    API: () => tenant.usage(),
  });
  yield await timeWays(
    "… its ledger as csv",
    runs,
    { CLI: () => command("usage", "--csv"), API: () => drain(tenant.ledger.csv()) },
    { "bare select": () => system.sql("select * from ledger where tenant_id = $1", [tenant.id]) },
  );
};

const upkeep: Feature = async function* (system, runs, size) {
  const remote = cliWith({ PENSTOCK_URL: system.info.url, PENSTOCK_API_KEY: system.info.adminKey });
  const tenant = await system.tenant(UNLIMITED);
  const command = (...words: string[]): Promise<void> => cliOf(system)(...words, "--tenant", tenant.id);
  const images = await storeImages(system, tenant, size);
  await storeObjects(system, images);
  await finishUpkeep(system);
  const objects = join(fileURLToPath(system.info.storageUrl), tenant.id);
  const outputs = counted(10 * size, "output");
  const copy = join(await newFolder(), tenant.id);

  yield await timeWays(
    `save ${outputs} with --out`,
    1,
    {
      "CLI by URL": () => remote("results", images.batchId, "--out", `${copy}-remote`, "--tenant", tenant.id),
      CLI: () => command("results", images.batchId, "--out", `${copy}-local`),
    },
    { "cp -r": () => run("cp", ["-r", objects, copy]) },
  );

  const find = (...words: string[]): Promise<unknown> =>
    run("find", [objects, "-type", "f", ...words], { maxBuffer: Number.POSITIVE_INFINITY });
  yield await timeWays(
    `reconcile ${outputs}`,
    runs,
    { CLI: () => cliOf(system)("reconcile"), API: () => reconcile(system, {}, 10 * size) },
    { find: () => find("-size", "+0") },
  );
  yield await timeWays(
    "… with --deep",
    runs,
    { API: () => reconcile(system, { deep: true }, 10 * size) },
    { openssl: () => find("-exec", "openssl", "sha256", "{}", "+") },
  );

  yield await timeWays(`regenerate ${counted(size, "image")} with nothing to render`, runs, {
    CLI: () => command("presets", "regenerate", "default"),
    API: async () => tenant.wait((await tenant.presets.regenerate("default")).id),
  });

  let removed = 1;
  yield await timeWays("… remove one of their refs", Math.min(runs, 4), {
    CLI: () => command("remove", `REF-${++removed}`),
    API: () => tenant.items.remove(`REF-${++removed}`),
  });
  // A file that has not reached the disk is far quicker to remove.
  await flushDisks();
  async function erase(): Promise<void> {
    while (!(await system.admin.tenants.remove(tenant.id)).erased);
  }
  yield await timeWays("… erase their tenant", 1, { API: erase }, { "rm -r": () => run("rm", ["-r", copy]) });
};

const audit: Feature = async function* (system, runs, size) {
  await storeDocuments(system, await system.tenant(), size);
  await finishUpkeep(system);
  yield await timeWays(`reconcile the ledger of ${counted(size, "document")}`, runs, {
    CLI: () => cliOf(system)("reconcile"),
  });
};

const uploads: Feature = async function* (system, runs, size) {
  const image = await makeImage({ width: 1600, height: 1200 });
  const photos = await newFolder();
  for (let n = 0; n < size; n++)
    await writeFile(join(photos, `${n}.jpg`), distinct(image, String(n).padEnd(100_000)));
  async function upload(): Promise<void> {
    // The low rate keeps the workers idle, or their rendering would slow the next run.
    const { id } = await system.tenant({ limits: { thumbnail: { perSecond: 0.01 } } });
    await cliOf(system)("thumbnails", photos, "--detach", "--tenant", id);
  }
  yield await timeWays(`upload a folder of ${counted(size, "image")} of 100 kB`, runs, { CLI: upload });
};

export const features: Scenario = async function* ({ runs }) {
  const system = await newStack();
  // First, since a reconciliation covers every tenant.
  for (const size of [10, 3000]) yield* upkeep(system, runs, size);
  yield* audit(system, runs, 30_000);
  for (const size of [10, 500]) yield* uploads(system, runs, size);
  for (const size of [10, 30_000]) yield* downloads(system, runs, size);
};
