import { deepStrictEqual, strictEqual } from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { promote, replicate } from "@penstock/testkit/topologies/redis-replica";
import { until } from "@penstock/testkit/until";
import { type Fault, midAttempt, type Scene } from "../fault.ts";

const MAX_MEMORY = "8mb";
/** Their jobs take more memory than that. */
const BACKLOG = 20_000;

/** A queue that is still full when the fault comes, and that no later submission mends by chance. */
async function queueBacklog({ load }: Scene): Promise<void> {
  await load.addTenant("slow", { limits: { thumbnail: { perSecond: 4, concurrency: 3 } } });
  await load.submitHealthy("slow", "thumbnail", 24);
}

/** `step` is part of the first command that Redis never gets; `jobs` of the three have reached it by then. */
const crashBefore = (name: string, step: string, jobs: number): Fault => ({
  name,
  async strike({ load, redis, services }) {
    await load.addTenant("lone");
    const frozen = redis.proxy.freezeAt("lone", step);
    const submitted = load.submitHealthy("lone", "thumbnail", 3);
    await frozen;
    const relays = [services.named("ingest"), services.named("reconciler")];
    await Promise.all(relays.map((relay) => relay.kill()));
    const queued = await redis.client.zcard("penstock:thumbnail.lone:prioritized");
    const turn = await redis.client.zscore("penstock:ready:thumbnail:turns", "lone");
    deepStrictEqual({ queued, turn }, { queued: jobs, turn: null });
    redis.proxy.heal();
    await Promise.all([...relays.map((relay) => relay.start()), submitted]);
  },
});

export const REDIS_FAULTS: Fault[] = [
  crashBefore("a crash between commit and enqueue", "thumbnail.lone:meta", 0),
  crashBefore("a crash between enqueue and wake", "ready:thumbnail:wake", 3),
  {
    name: "Redis killed and restarted",
    async strike(scene) {
      const { redis, load, services, dice } = scene;
      await queueBacklog(scene);
      await midAttempt(scene, () => redis.kill());
      await load.submitHealthy("south", "summary", 2);
      strictEqual(await services.named("ingest").readiness(), 200);
      strictEqual(await services.named("summary-worker").readiness(), 503);
      await sleep(dice.between(0, 6000));
      await redis.start();
    },
  },
  {
    name: "Redis failed over to a replica that lags",
    async strike(scene) {
      const { redis, dice } = scene;
      const replica = await redis.addReplica();
      // From here on, what the old primary takes is lost. It stays up, and the checks read it as a replica.
      await promote(replica.url);
      await queueBacklog(scene);
      await midAttempt(scene, () => redis.proxy.moveTo(replica.url));
      await sleep(dice.between(0, 2000));
      await replicate(redis.url, replica.url);
    },
  },
  {
    name: "Redis flushed",
    async strike(scene) {
      await queueBacklog(scene);
      await midAttempt(scene, () => scene.redis.client.multi().flushall().script("FLUSH").exec());
    },
  },
  {
    name: "Redis out of memory",
    async strike(scene) {
      const { client } = scene.redis;
      await queueBacklog(scene);
      await midAttempt(scene, () => client.config("SET", "maxmemory", 1));
      await sleep(scene.dice.between(3000, 8000));
      await client.config("SET", "maxmemory", 0);
    },
  },
  {
    name: "a backlog larger than Redis's memory",
    async strike({ redis, load }) {
      await redis.client.config("SET", "maxmemory", MAX_MEMORY);
      const large = await load.addTenant("large", { limits: { thumbnail: { perSecond: 1 } } });
      const { request } = await load.subjects.healthy("thumbnail");
      const batchIds: string[] = [];
      for (const half of [0, 1]) {
        const subjects = Array.from({ length: BACKLOG / 2 }, (_, index) => ({
          request: { ...request, ref: `${half}-${index}` },
          fates: ["succeeded" as const, "cancelled" as const],
        }));
        batchIds.push(await load.submit("large", "thumbnail", subjects));
      }
      // The limit stays. Work goes on under it, for the large tenant and for a small one that comes later.
      const succeeded = async (): Promise<number> =>
        (await large.batches.get(batchIds[0] ?? "")).counts.succeeded;
      const before = await succeeded();
      await until("the backlog to move", async () => (await succeeded()) >= before + 6);
      const small = await load.addTenant("small");
      const id = await load.submitHealthy("small", "thumbnail", 2);
      await until("the small batch", async () => (await small.batches.get(id)).status === "succeeded");
      for (const batchId of batchIds) await large.batches.cancel(batchId);
    },
  },
  {
    name: "Redis half-open",
    async strike(scene) {
      await queueBacklog(scene);
      await midAttempt(scene, scene.redis.proxy.freeze);
      await sleep(scene.dice.between(1000, 12_000));
      scene.redis.proxy.heal();
    },
  },
];
