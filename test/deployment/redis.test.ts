import { createDatabase } from "@penstock/testkit/database";
import { startRedis } from "@penstock/testkit/servers";
import { askRedis } from "@penstock/testkit/topologies/redis-replica";
import { until } from "@penstock/testkit/until";
import { expect, onTestFinished, test } from "vitest";
import { install } from "./installation.ts";
import { startSentinels } from "./sentinels.ts";

async function started(starting) {
  const server = await starting;
  onTestFinished(server.stop);
  return server;
}

test("all work ends when Sentinels replace a primary that died with jobs that only it had", async () => {
  const [database, redis] = await Promise.all([createDatabase(), started(startSentinels())]);
  const penstock = await install({
    DATABASE_URL: database,
    REDIS_URL: redis.url,
    NODE_EXTRA_CA_CERTS: redis.ca,
  });
  const [replicas] = await Promise.all([penstock.startAll(), redis.untilAcquainted()]);
  const setRate = (perSecond) =>
    penstock.admin.tenants.update("shop", { limits: { summary: { perSecond } } });

  // The replica can no longer log in, and the rate holds the jobs back, so they die with the primary.
  await redis.replica.client.config("SET", "masterauth", "wrong");
  await redis.primary.client.client("KILL", "TYPE", "replica");
  await setRate(0.01);
  const lost = await penstock.submitBoth(5);
  const waiting = ({ client }) =>
    client.select(3).then(() => client.zcard("penstock:summary.shop:prioritized"));
  await until("the jobs", async () => (await waiting(redis.primary)) >= 4);
  expect(await waiting(redis.replica)).toBe(0);
  await Promise.all([redis.primary.kill(), redis.sentinels[0].kill()]);

  await setRate(100);
  for (const { id } of [...lost, ...(await penstock.submitBoth(5))])
    expect(await penstock.shop.wait(id)).toMatchObject({ status: "succeeded" });
  const clients = async () => (await redis.replica.client.client("LIST")).match(/ db=3 /g).length;
  // One for each service, one more for each worker, and this test's.
  await until("every connection to follow", async () => (await clients()) === 7);
  expect(await Promise.all(replicas.map((replica) => replica.stop()))).toEqual([0, 0, 0, 0]);
}, 120_000);

test("a service says at start that Redis may evict, or that its address cannot be read", async () => {
  const [database, redis] = await Promise.all([createDatabase(), started(startRedis())]);
  await askRedis(redis.url, "CONFIG", "SET", "maxmemory-policy", "volatile-lru");
  // As on a hosted server.
  await askRedis(redis.url, "ACL", "SETUSER", "default", "-config");
  const { ingest, start } = await install({ DATABASE_URL: database, REDIS_URL: redis.url });
  await until("the warning", () => /Redis may evict.*volatile-lru/.test(ingest.log), 10_000);
  await expect(start("reconciler", { REDIS_URL: "redis+sentinel://127.0.0.1" })).rejects.toThrow(
    "REDIS_URL: must look like redis+sentinel://",
  );
});
