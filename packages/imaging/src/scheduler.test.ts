import { setImmediate as settle } from "node:timers/promises";
import { expect, test } from "vitest";
import { createScheduler } from "./scheduler.ts";

/** Work that records its start and lasts until it is told to finish. */
function gates() {
  const started = [];
  const finishers = new Map();
  return {
    started,
    work: (name) => () =>
      new Promise((resolve) => {
        started.push(name);
        finishers.set(name, () => resolve(name));
      }),
    async finish(name) {
      await settle();
      finishers.get(name)();
      await settle();
    },
  };
}

test("a tenant with one image does not wait behind another's backlog", async () => {
  const scheduler = createScheduler({ cores: 1, pixels: 100 });
  const order = [];
  const names = ["a1", "a2", "a3", "a4", "b1", "c1", "b2"];
  await Promise.all(
    names.map((name) => scheduler.run({ tenant: name[0], pixels: 1 }, async () => order.push(name))),
  );
  expect(order).toEqual(["a1", "a2", "b1", "c1", "a3", "b2", "a4"]);
});

test("a free core goes to a tenant that has none, before one that has", async () => {
  const scheduler = createScheduler({ cores: 2, pixels: 100 });
  const { started, work, finish } = gates();
  for (const name of ["a1", "a2", "a3", "b1"]) scheduler.run({ tenant: name[0], pixels: 1 }, work(name));
  await finish("a1");
  expect(started).toEqual(["a1", "a2", "b1"]);
});

test("an image larger than the budget of pixels runs alone, and smaller ones do not overtake it", async () => {
  const scheduler = createScheduler({ cores: 3, pixels: 100 });
  const { started, work, finish } = gates();
  for (const [tenant, pixels] of Object.entries({ first: 10, huge: 500, last: 10 })) {
    scheduler.run({ tenant, pixels }, work(tenant));
  }
  await settle();
  expect(started).toEqual(["first"]);
  await finish("first");
  expect(started).toEqual(["first", "huge"]);
  await finish("huge");
  expect(started).toEqual(["first", "huge", "last"]);
});

test("an image that is given up while it waits throws the reason and lets the next one in", async () => {
  const scheduler = createScheduler({ cores: 2, pixels: 100 });
  const { started, work } = gates();
  const controller = new AbortController();
  scheduler.run({ tenant: "a", pixels: 10 }, work("running"));
  const abandoned = scheduler.run({ tenant: "b", pixels: 95, signal: controller.signal }, work("abandoned"));
  scheduler.run({ tenant: "c", pixels: 10 }, work("next"));
  controller.abort("stopping");
  await expect(abandoned).rejects.toBe("stopping");
  await settle();
  expect(started).toEqual(["running", "next"]);
});

test("a lone image uses idle cores, and hands one back as soon as another image wants it", async () => {
  const scheduler = createScheduler({ cores: 2, pixels: 100 });
  const { started, work, finish } = gates();
  const lone = scheduler.run({ tenant: "a", pixels: 1 }, () => scheduler.runSteps(["1", "2", "3"].map(work)));
  await settle();
  scheduler.run({ tenant: "b", pixels: 1 }, work("other"));
  await settle();
  expect(started).toEqual(["1", "2"]);
  await finish("2");
  expect(started).toEqual(["1", "2", "other"]);
  await finish("1");
  await finish("3");
  expect(await lone).toEqual(["1", "2", "3"]);
});

test("a step that fails stops its image and frees the core", async () => {
  const scheduler = createScheduler({ cores: 1, pixels: 100 });
  const { started, work } = gates();
  const steps = [() => Promise.reject(new Error("broken")), work("later step")];
  await expect(scheduler.run({ tenant: "a", pixels: 1 }, () => scheduler.runSteps(steps))).rejects.toThrow(
    "broken",
  );
  expect(await scheduler.run({ tenant: "a", pixels: 1 }, async () => "ran")).toBe("ran");
  expect(started).toEqual([]);
});
