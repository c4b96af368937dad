import { setTimeout as sleep } from "node:timers/promises";
import { startRedis } from "@penstock/testkit/servers";
import { until } from "@penstock/testkit/until";
import { Redis } from "ioredis";
import { afterAll, beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { openQueues } from "./queues.ts";

const server = await startRedis();
const redis = new Redis(server.url);
const queues = openQueues(server.url);
await until("Redis", queues.isConnected);
beforeEach(() => redis.flushall());
afterAll(async () => {
  queues.close();
  redis.disconnect();
  await server.stop();
});

const queue = queues.of("thumbnail", "shop");
const ready = queues.readySet("thumbnail");

/** Jobs whose name begins with `s` are of small batches. */
const jobs = (name, count, lane = "a") =>
  Array.from({ length: count }, (_, n) => ({
    itemId: `${name}${n}`,
    dispatch: 1,
    lane,
    weight: 0,
    losses: 0,
    small: name.startsWith("s"),
  }));

async function add(added, { delayMs = null, tenant = "shop" } = {}) {
  await queues.of("thumbnail", tenant).add(added.map((job) => ({ job, delayMs })));
  await ready.wake(tenant);
}

const take = async (count, first = "small") =>
  (await queue.take("token", { count, first })).jobs.map((job) => job.itemId);

/** Gives the list of started jobs' names. `over` resolves when the test ends. */
function dispatch({ slots = 1, overflow, refuses = () => false, run = async () => true } = {}) {
  const started = [];
  let end = () => {};
  const over = new Promise((resolve) => {
    end = resolve;
  });
  const dispatcher = queues.dispatch({
    kind: "thumbnail",
    slots,
    overflow,
    async admit(_, job) {
      if (refuses(job)) return { waitMs: 60_000 };
      started.push(job.itemId);
      return { run: (slot) => run({ job, slot, over }) };
    },
    onError: (error) => expect.unreachable(String(error)),
  });
  onTestFinished(() => {
    end(true);
    return dispatcher.stop();
  });
  return started;
}

describe("small batches", () => {
  test("take turns with the backlog, each line in its own order, and leave nothing behind", async () => {
    await add([...jobs("large", 4), ...jobs("sooner", 2), ...jobs("second", 1)]);
    const started = dispatch();
    await until("the queue to empty", async () => !(await ready.has(["shop"]))[0]);
    expect(started.join(" ")).toBe("sooner0 large0 sooner1 large1 second0 large2 large3");
    expect(await redis.exists(["pc", "delayed"].map((name) => `penstock:thumbnail.shop:${name}`))).toBe(0);
  });

  test("share one rate with the backlog", async () => {
    await queue.setLimits({ perSecond: 0.001, concurrency: 100 }, 1);
    await add([...jobs("large", 5), ...jobs("small", 5)]);
    expect([await take(5), await take(5, "large")]).toEqual([["small0"], []]);
  });

  test("run in at most half of the concurrency while there is a backlog", async () => {
    await queue.setLimits({ perSecond: 1e6, concurrency: 5 }, 1);
    await add([...jobs("large", 9), ...jobs("small", 9)]);
    expect(await take(9)).toEqual(["small0", "large0", "small1", "large1", "large2"]);
    await queue.complete(jobs("large", 3), "token");
    expect(await take(9)).toEqual(["large3", "large4", "large5"]);
  });

  test("have all of the concurrency when there is no backlog", async () => {
    await queue.setLimits({ perSecond: 1e6, concurrency: 5 }, 1);
    await add(jobs("small", 9));
    expect(await take(9)).toHaveLength(5);
  });

  test("stay ahead of the backlog when they are retried or put back", async () => {
    await add([...jobs("large", 9), ...jobs("small", 1)]);
    await add(jobs("s-due", 1), { delayMs: 0 });
    await add(jobs("s-later", 1), { delayMs: 1 });
    await sleep(5);
    expect(await take(1)).toEqual(["s-due0"]);
    await queue.putBack(jobs("s-due", 1)[0], "token");
    expect([await take(1), await take(1), await take(1)].flat()).toEqual(["s-due0", "s-later0", "small0"]);
  });

  test.each([
    ["small", "large"],
    ["large", "small"],
  ])("and the backlog go on while the other's lane is closed: %s is", async (closed, open) => {
    await add([...jobs(closed, 300, "closed"), ...jobs(open, 40), ...jobs(`${closed}-open`, 1)]);
    const started = dispatch({ slots: 8, refuses: (job) => job.lane === "closed" });
    await until("every job of the open lane", () => started.length === 41);
    expect(started).toContain(`${closed}-open0`);
  });

  test("and the backlog get a scarce permit in turn", async () => {
    await add([...jobs("large", 6), ...jobs("small", 6)]);
    let held = false;
    const started = dispatch({
      slots: 8,
      refuses() {
        const wasHeld = held;
        held = true;
        return wasHeld;
      },
      async run() {
        await sleep(20);
        held = false;
        return true;
      },
    });
    await until("every job", () => started.length === 12);
    expect(started.map((name) => name[0]).join("")).toBe("sl".repeat(6));
  });

  test("are drained with the rest", async () => {
    await add([...jobs("large", 2), ...jobs("small", 2)]);
    await queue.drain();
    expect(await ready.wake("shop")).toEqual(["shop"]);
    expect(await redis.keys("*small*")).toEqual([]);
  });
});

test("jobs that start nothing do not use their tenant's rate", async () => {
  await queue.setLimits({ perSecond: 0.001, concurrency: 9 }, 1);
  await add([...jobs("dead", 20), ...jobs("live", 2)]);
  const started = dispatch({ run: async ({ job }) => job.itemId.startsWith("live") });
  await until("the first live job", () => started.includes("live0"));
  expect(await take(1)).toEqual([]);
});

test("jobs that leave their slots make room for others, and one tenant cannot fill the overflow", async () => {
  await add(jobs("hanging", 100), { tenant: "stuck" });
  const started = dispatch({
    overflow: 20,
    async run({ job, slot, over }) {
      return job.itemId.startsWith("hanging") ? slot.leave() && over : true;
    },
  });
  await until("half of the overflow to fill", () => started.length >= 10);
  await add(jobs("healthy", 30));
  await until("the other tenant's jobs", () => started.includes("healthy29"));
  expect(started).toHaveLength(40);
});
