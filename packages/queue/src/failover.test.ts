import { startFaultProxy } from "@penstock/testkit/fault-proxy";
import { startRedis } from "@penstock/testkit/servers";
import { askRedis, promote, replicate, startReplica } from "@penstock/testkit/topologies/redis-replica";
import { until } from "@penstock/testkit/until";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { connect, script } from "./connection.ts";
import { wakeChannel } from "./keys.ts";
import { openQueues } from "./queues.ts";

const SOON_MS = 10_000;
let primary = await startRedis();
let replica = await startReplica(primary.url);
/** Stands for a name in DNS: it leads new connections to the primary, and leaves old ones where they are. */
const address = await startFaultProxy(primary.url);
afterAll(() => Promise.all([address.stop(), primary.stop(), replica.stop()]));

async function moveAddress() {
  await promote(replica.url);
  address.moveTo(replica.url);
  [primary, replica] = [replica, primary];
}

async function failOver() {
  await moveAddress();
  await replicate(replica.url, primary.url);
}

async function open() {
  const queues = openQueues(address.url);
  onTestFinished(queues.close);
  await until("Redis", queues.isConnected);
  return queues;
}

const succeeds = (promise) =>
  promise.then(
    () => true,
    () => false,
  );
const clientsOf = async (server) =>
  (await askRedis(server.url, "CLIENT", "LIST", "TYPE", "normal")).trim().split("\n");

test.each([
  ["a command", (redis) => redis.set("shelf", 1)],
  ["a script", (redis) => script("return redis.call('SET', KEYS[1], 1)")(redis, ["shelf"], [])],
])("%s that a demoted primary refuses takes its connection to the new one", async (_, write) => {
  const redis = connect(address.url);
  onTestFinished(() => redis.disconnect());
  await until("Redis", () => succeeds(write(redis)));
  await failOver();
  await expect(write(redis)).rejects.toThrow("READONLY");
  await until("a write to the new primary", () => succeeds(write(redis)), SOON_MS);
});

test("an idle worker moves both its connections to the new primary", async () => {
  const queues = await open();
  const dispatcher = queues.dispatch({ kind: "summary", slots: 1, admit: vi.fn(), onError() {} });
  const listeners = async (server) =>
    (await askRedis(server.url, "PUBSUB", "NUMSUB", wakeChannel("summary")))[1];
  await until("the subscription", () => listeners(primary));
  await failOver();
  await until("the subscription to move", () => listeners(primary), SOON_MS);
  expect(await listeners(replica)).toBe(0);
  // The one that is left is the one that asks.
  expect(await clientsOf(replica)).toHaveLength(1);
  await dispatcher.stop();
});

test(
  "a process whose address leads to a replica is not ready, and says why",
  async () => {
    const queues = openQueues(replica.url);
    onTestFinished(queues.close);
    const error = await new Promise((resolve) => queues.onConnectionError(resolve));
    expect(error.message).toContain("is a replica");
    await expect(queues.ping()).rejects.toThrow();
  },
  SOON_MS,
);

test("the queues are restored after a failover and back, though the first server never restarted", async () => {
  const restore = vi.fn(async () => {});
  const before = await open();
  await before.restoreIfLost(restore);
  before.close();
  await failOver();
  await failOver();
  const after = await open();
  await after.restoreIfLost(restore);
  await after.restoreIfLost(restore);
  expect(restore).toHaveBeenCalledTimes(2);
});

test("the queues are restored again when a process that stayed on the old primary arrives", async () => {
  const restore = vi.fn(async () => {});
  await (await open()).ping();
  await moveAddress();
  const reconciler = await open();
  await reconciler.restoreIfLost(restore);
  await replicate(replica.url, primary.url);
  const restoredAgain = () => reconciler.restoreIfLost(restore).then(() => restore.mock.calls.length > 1);
  await until("a second restore", restoredAgain, SOON_MS);
  expect(restore).toHaveBeenCalledTimes(2);
});
