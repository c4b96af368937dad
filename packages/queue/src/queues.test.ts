import { setTimeout as sleep } from "node:timers/promises";
import { startRedis } from "@penstock/testkit/servers";
import { until } from "@penstock/testkit/until";
import { Queue } from "bullmq";
import fc from "fast-check";
import { Redis } from "ioredis";
import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { PREFIX, queueName } from "./keys.ts";
import { openQueues } from "./queues.ts";
import { rateWindow } from "./rate-window.ts";
import { stallCheckMs } from "./tenant-queue.ts";

const LEASE_MS = 5000;
const server = await startRedis();
const redis = new Redis(server.url);
const queues = openQueues(server.url, LEASE_MS);
await until("Redis", queues.isConnected);
beforeEach(() => redis.flushall());
afterAll(async () => {
  queues.close();
  redis.disconnect();
  await server.stop();
});

const queue = queues.of("thumbnail", "shop");
const ready = queues.readySet("thumbnail");
const job = (itemId, lane = "a") => ({ itemId, dispatch: 1, lane, weight: 0, losses: 0 });
const add = (jobs, delayMs = null) => queue.add(jobs.map((each) => ({ job: each, delayMs })));
const takeOne = (token = "token") => queue.take(token, { count: 1, first: "small" });
const take = async () => (await takeOne()).jobs[0]?.itemId;

describe("what Penstock relies on in BullMQ", () => {
  test("a job that is added twice runs once, and a finished one leaves nothing behind", async () => {
    await add([job("x"), job("x")]);
    expect([await take(), await take()]).toEqual(["x", undefined]);
    await add([job("x")]);
    await queue.complete([job("x")], "token");
    expect(await take()).toBeUndefined();
    expect(await redis.keys("*x.1.a*")).toEqual([]);
  });

  test("a job that another worker has taken over is not finished by the one that lost it", async () => {
    await add([job("x"), job("y")]);
    await Promise.all([takeOne(), takeOne("other")]);
    await queue.complete([job("x"), job("y")], "token");
    expect(await redis.lrange(`${PREFIX}:thumbnail.shop:active`, 0, -1)).toEqual(["y.1.a"]);
  });

  test("a stock Queue sees the jobs and the limits", async () => {
    await queue.setLimits({ perSecond: 20, concurrency: 3 }, 1);
    await add([job("x")]);
    const stock = new Queue(queueName("thumbnail", "shop"), {
      connection: redis,
      prefix: PREFIX,
      skipMetasUpdate: true,
    });
    expect(await stock.getGlobalConcurrency()).toBe(3);
    expect(await stock.getGlobalRateLimit()).toEqual({ max: 10, duration: 500 });
    expect((await stock.getWaiting()).map((each) => each.data)).toEqual([job("x")]);
    await stock.close();
  });

  test("older limits never replace newer ones", async () => {
    await queue.setLimits({ perSecond: 100, concurrency: 1 }, 2);
    await queue.setLimits({ perSecond: 100, concurrency: 9 }, 1);
    await add([job("x"), job("y")]);
    expect([await take(), await take()]).toEqual(["x", undefined]);
  });

  test("a job that is put back keeps its place and gives back its share of the rate", async () => {
    await queue.setLimits({ perSecond: 0.01, concurrency: 9 }, 1);
    await add([job("x"), job("y")]);
    await take();
    await queue.putBack(job("x"), "token");
    expect(await take()).toBe("x");
    expect((await takeOne()).waitMs).toBeGreaterThan(90_000);
  });

  test("a retry that is due goes first, and one that is not says how long is left", async () => {
    await add([job("old")]);
    await add([job("due")], 0);
    await add([job("later")], 60_000);
    expect([await take(), await take()]).toEqual(["due", "old"]);
    expect((await takeOne()).waitMs).toBeGreaterThan(50_000);
  });

  test("a job of another lane can be brought forward from the back of a long queue", async () => {
    await add([...Array.from({ length: 1000 }, (_, n) => job(`a${n}`)), job("other", "b")]);
    expect(await queue.advance((lane) => lane === "c", 1)).toEqual([]);
    expect(await queue.advance((lane) => lane === "b", 1)).toEqual(["large"]);
    expect([await take(), await take()]).toEqual(["other", "a0"]);
  });

  test("a job whose lock has gone is recovered by the second check, and one whose lock is held is not", async () => {
    await add([job("dead"), job("alive")]);
    await Promise.all([take(), take()]);
    await redis.del(await redis.keys("*dead*:lock"));
    await queue.recoverStalled();
    expect(await take()).toBeUndefined();
    await sleep(stallCheckMs(LEASE_MS) + 50);
    await queue.recoverStalled();
    expect([await take(), await take()]).toEqual(["dead", undefined]);
  });

  test("a queue keeps only a short stream of events", async () => {
    await queue.setLimits({ perSecond: 1e6, concurrency: 9 }, 1);
    await add(Array.from({ length: 500 }, (_, n) => job(`j${n}`)));
    for (let n = 0; n < 500; n++) await queue.complete([job(await take())], "token");
    expect(await redis.xlen(`${PREFIX}:thumbnail.shop:events`)).toBeLessThan(250);
  });
});

test("a window never lets through more than the rate, and at least 99% of it", () => {
  fc.assert(
    fc.property(fc.double({ min: 0.0001, max: 1e9, noNaN: true }), (perSecond) => {
      const { max, durationMs } = rateWindow(perSecond);
      expect((1000 * max) / durationMs / perSecond).toBeGreaterThan(0.99);
      expect((1000 * max) / durationMs / perSecond).toBeLessThan(1 + 1e-9);
    }),
    { seed: 1 },
  );
});

describe("the ready set", () => {
  const claim = async (passOver = []) => (await ready.claim(1, passOver)).turns[0];

  test("tenants take turns, a newcomer goes first, and those passed over keep their place", async () => {
    for (const tenant of ["a", "b", "new"])
      await queues.of("thumbnail", tenant).add([{ job: job("x"), delayMs: null }]);
    for (const tenant of ["b", "a"]) await ready.wake(tenant);
    const order = [await claim(), await claim(), await claim()];
    await ready.wake("new");
    order.push(await claim(), await claim(["a"]), await claim());
    expect(order.map((turn) => turn.tenantId)).toEqual(["b", "a", "b", "new", "b", "a"]);
  });

  test("a wake-up between a claim and its park is not lost", async () => {
    await add([job("x")]);
    await ready.wake("shop");
    const turn = await claim();
    await ready.wake("shop");
    await ready.park(turn, 60_000);
    await ready.park(await claim(), 60_000);
    expect(await claim()).toBeUndefined();
  });

  test("a tenant leaves when its last job has ended, and not before", async () => {
    await add([job("x")]);
    expect(await ready.wake("shop", "idle")).toEqual(["idle"]);
    expect((await claim()).waiting).toBe(1);
    await take();
    expect(await ready.park(await claim(), undefined)).toBe(false);
    await queue.complete([job("x")], "token");
    expect(await ready.wake("shop")).toEqual(["shop"]);
    expect(await ready.has(["shop", "idle"])).toEqual([false, false]);
  });

  test("a tenant whose job another worker has put back meanwhile is not parked for long", async () => {
    const small = { ...job("x"), small: true };
    await add([small]);
    await ready.wake("shop");
    const turn = await claim();
    await takeOne("other");
    const { waitMs } = await takeOne();
    await queue.putBack(small, "other");
    await ready.park(turn, waitMs);
    expect((await ready.claim(1, [])).nextInMs).toBeLessThanOrEqual(1000);
  });

  test("a tenant that is parked for ever counts as lost, so that rescue wakes it", async () => {
    await redis.zadd(`${PREFIX}:ready:thumbnail:turns`, 2 ** 42, "shop");
    expect(await ready.has(["shop"])).toEqual([false]);
  });

  test("a tenant with a job active is parked for a second at most", async () => {
    await add([job("x")]);
    await take();
    await ready.wake("shop");
    await ready.park(await claim(), 60_000);
    const { turns, nextInMs } = await ready.claim(1, []);
    expect(turns).toEqual([]);
    expect(nextInMs).toBeLessThanOrEqual(1000);
  });
});

test("jobs that are refused for the workers they have lost do not hold up the rest of their lane", async () => {
  await add([{ ...job("suspect"), losses: 2 }, job("innocent")]);
  await ready.wake("shop");
  const ran = [];
  const dispatcher = queues.dispatch({
    kind: "thumbnail",
    slots: 4,
    admit: async (_, { itemId, losses }) =>
      losses ? { waitMs: 60_000 } : { run: async () => ran.push(itemId) > 0 },
    onError: () => {},
  });
  await until("a job to run", () => ran.length > 0);
  await dispatcher.stop();
  expect(ran).toEqual(["innocent"]);
});

describe("a gate", () => {
  const gates = queues.gates("summary");
  afterAll(() => gates.close());
  const passes = (answer) => !("waitMs" in answer);

  test("gives a freed permit to the tenant that has waited longest", async () => {
    const gate = { name: "g", concurrency: 1 };
    const permit = await gates.acquire(gate, "large");
    await gates.acquire(gate, "small");
    await permit.release({});
    expect([await gates.acquire(gate, "large"), await gates.acquire(gate, "small")].map(passes)).toEqual([
      false,
      true,
    ]);
  });

  test("stays closed for as long as the other side asked", async () => {
    await (await gates.acquire({ name: "g" }, "a")).release({ closeMs: 60_000 });
    expect((await gates.acquire({ name: "g" }, "b")).waitMs).toBeGreaterThan(50_000);
  });

  test("that had no limit closes as soon as an answer says so", async () => {
    const ask = () => gates.acquire({ name: "free" }, "a", { requests: 1 });
    for (let n = 0; n < 3; n++) await (await ask()).release({});
    await (await ask()).release({ closeMs: 60_000 });
    expect((await ask()).waitMs).toBeGreaterThan(50_000);
  });

  test("refunds a permit that was not used", async () => {
    const ask = () => gates.acquire({ name: "g", perMinute: { requests: 1 } }, "a", { requests: 1 });
    await (await ask()).release();
    await (await ask()).release({});
    expect((await ask()).waitMs).toBeGreaterThan(50_000);
  });

  test("follows a limit that it has only read in an answer", async () => {
    const ask = () => gates.acquire({ name: "g" }, "a", { tokens: 500 });
    await (await ask()).release({ readings: { tokens: { limit: 1000, remaining: 0 } } });
    expect((await ask()).waitMs).toBeGreaterThan(30_000);
  });
});
