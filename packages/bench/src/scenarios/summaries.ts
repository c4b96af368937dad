import { setTimeout as sleep } from "node:timers/promises";
import { createClient } from "@penstock/client";
import { serviceEnv } from "@penstock/local-stack";
import type { System } from "@penstock/testkit/system";
import { until } from "@penstock/testkit/until";
import pMap from "p-map";
import { BILLED, newProvider, newTexts, timeDocuments } from "../documents.ts";
import { interleaved, quickest, seconds } from "../measure.ts";
import { startPeer } from "../peers/peer.ts";
import type { SummaryTask } from "../peers/stock-worker.ts";
import { newStack } from "../resources.ts";
import { atLeast, flat, perSecond, type Scenario } from "../scenario.ts";

const DOCUMENTS = 20_000;
const DOCUMENTS_PER_PROCESS = 600;

export const shortDocuments: Scenario = async function* ({ runs }) {
  const { bill, profiles, openaiUrl } = await newProvider();
  const system = await newStack({ profiles });
  const entry = new URL("../peers/stock-worker.ts", import.meta.url);
  const timePeer = startPeer<SummaryTask>(entry, serviceEnv("summary-worker"));
  const { databaseUrl, redisUrl } = system.info;
  const servers = { databaseUrl, redisUrl, providerUrl: openaiUrl };
  const runPeer = (count: number, concurrency: number, autocommit = false): Promise<number> => {
    bill.length = 0;
    return timePeer({ servers, texts: newTexts(count), concurrency, autocommit });
  };
  await timeDocuments(system, 3000);
  await runPeer(3000, 64);
  const concurrency = await quickest([16, 64, 256, 1024], (each) => runPeer(3000, each));
  const { ours, theirs, lean } = await interleaved(runs, {
    ours: () => timeDocuments(system, DOCUMENTS),
    theirs: () => runPeer(DOCUMENTS, concurrency),
    lean: () => runPeer(DOCUMENTS, concurrency, true),
  });
  yield atLeast(
    "20,000 short documents",
    theirs / ours,
    2,
    `Penstock ${perSecond(DOCUMENTS, ours)}, stock worker ${perSecond(DOCUMENTS, theirs)}`,
  );
  yield {
    what: "… if the stock worker sends no BEGIN or COMMIT",
    measured: `${(lean / ours).toFixed(2)}x (${perSecond(DOCUMENTS, lean)})`,
  };
};

async function redisCommands(system: System): Promise<number> {
  return Number(/total_commands_processed:(\d+)/.exec(await system.redis.info("stats"))?.[1]);
}

async function idleCommandsPerSecond(system: System): Promise<number> {
  await sleep(2000);
  const before = await redisCommands(system);
  await sleep(10_000);
  return ((await redisCommands(system)) - before) / 10;
}

/** Seconds from the first start to the last end of everything that `submit` queues while the workers are held. */
async function timeBacklog(system: System, submit: () => Promise<unknown>): Promise<number> {
  const workers = system.info.services.filter((service) => service.name === "summary-worker");
  for (const { pid } of workers) process.kill(pid, "SIGSTOP");
  await submit();
  await until(
    "the jobs to be enqueued",
    async () => (await system.sql("select from outbox limit 1")).length === 0,
  );
  return seconds(async () => {
    for (const { pid } of workers) process.kill(pid, "SIGCONT");
    await until(
      "the backlog to end",
      async () => (await system.sql("select from batches where finished_at is null limit 1")).length === 0,
      600_000,
    );
  });
}

export const manyTenants: Scenario = async function* ({ runs }) {
  const { bill, profiles } = await newProvider();
  const system = await newStack({ profiles });
  await timeDocuments(system, 3000);
  const idleWithFew = await idleCommandsPerSecond(system);
  const ids = Array.from({ length: 10_000 }, (_, n) => `shop-${n}`);
  await pMap(ids, (id) => system.admin.tenants.create({ id, ...BILLED }), { concurrency: 16 });
  const spreadOver = (tenants: string[]) => (): Promise<number> => {
    bill.length = 0;
    const submit = (tenant: string): Promise<unknown> =>
      createClient({ url: system.info.url, key: system.info.adminKey, tenant }).submit({
        kind: "summary",
        items: newTexts(DOCUMENTS / tenants.length).map((text, n) => ({ ref: `T-${n}`, text })),
      });
    return timeBacklog(system, () => pMap(tenants, submit, { concurrency: 16 }));
  };
  const { one, many } = await interleaved(runs, {
    one: spreadOver(["shop-0", "shop-0"]),
    many: spreadOver(ids),
  });
  const unfinished = await system.sql("select from items where state <> 'succeeded'");
  if (unfinished.length > 0) throw new Error(`${unfinished.length} documents did not succeed`);

  yield atLeast(
    "a backlog of 20,000 documents over 10,000 tenants, beside 1",
    one / many,
    0.8,
    `${perSecond(DOCUMENTS, many)} and ${perSecond(DOCUMENTS, one)}`,
  );
  const idleWithMany = await idleCommandsPerSecond(system);
  yield flat("Redis commands with 10,000 idle tenants, beside 2", idleWithMany, idleWithFew, " a second");
};

export const scaleOut: Scenario = async function* ({ runs }) {
  const { profiles } = await newProvider({ latencyMs: 200 });
  // Each process gets as many documents either way, so both are as warm and run for as long.
  async function contender(workers: number): Promise<() => Promise<number>> {
    const system = await newStack({ profiles, workers, env: { PENSTOCK_SUMMARY_SLOTS: "16" } });
    const count = workers * DOCUMENTS_PER_PROCESS;
    const rate = async (): Promise<number> => count / (await timeDocuments(system, count));
    await rate();
    return rate;
  }
  const { one, four } = await interleaved(runs, { one: await contender(1), four: await contender(4) });
  yield atLeast(
    "documents at 200 ms, 4 processes of 16 slots beside 1",
    four / one,
    3.6,
    `${perSecond(four, 1)} and ${perSecond(one, 1)}`,
  );
};
