import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { RightOfWay } from "./right-of-way.ts";

const pageOf = (characters) => [{ ref: "a", position: 1, row: 1, text: "x".repeat(characters) }];

test("a heavy page waits for a small request, but not for one that hangs, and a light page for neither", async () => {
  const road = new RightOfWay();
  const order = [];
  road.take(() => new Promise(() => {}));
  road.take(() => sleep(20).then(() => order.push("small request")));
  for await (const [{ text }] of road.giveWay([pageOf(10), pageOf(1e6)])) order.push(text.length);
  expect(order).toEqual([10, "small request", 1e6]);
});
