import { makeImage } from "@penstock/testkit/images";
import { UNLIMITED } from "@penstock/testkit/system";
import { until } from "@penstock/testkit/until";
import { expect, onTestFinished, test } from "vitest";
import { tablesHolding, useScene } from "../reconciliation/scene.ts";

const scene = useScene("a folder", { PENSTOCK_LEASE_MS: "4000" });

// The file fails if its Postgres logs a deadlock.
test("refs can be erased while their batch is being summarized", async () => {
  const { system } = scene;
  const desk = await system.tenant({
    ...UNLIMITED,
    limits: { summary: { perSecond: 1e6, concurrency: 16 } },
    profile: "model",
  });
  const items = Array.from({ length: 1500 }, (_, n) => ({ ref: `T-${n}`, text: `Order ${n} is late.` }));
  const { id } = await desk.submit({ kind: "summary", items });
  await until("the first summary", async () => (await desk.batches.get(id)).counts.succeeded > 0);
  await Promise.all(
    [0, 1, 2].map(async (eraser) => {
      for (let n = 1499 - eraser; n >= 1410; n -= 3) await desk.items.remove(`T-${n}`);
    }),
  );
  const { counts } = await desk.wait(id);
  expect(counts.cancelled).toBeGreaterThan(0);
  expect(counts.cancelled + counts.succeeded).toBe(1500);
});

test("a worker that wakes after its item was erased brings nothing back", async () => {
  const { system, back, host } = scene;
  const shop = await system.tenant();
  const pictures = await Promise.all(
    [1, 2, 3, 4, 5, 6, 7, 8].map((seed) => makeImage({ seed, width: 1400 })),
  );
  const items = pictures.map((picture, n) => ({ ref: "gone", url: host.serve(`/paused-${n}.jpg`, picture) }));
  const { pid } = system.info.services.find(({ name }) => name === "thumbnail-worker");
  onTestFinished(() => void process.kill(pid, "SIGCONT"));

  // It is paused with some images being stored, and others yet to be recorded.
  const { id } = await shop.submit({ kind: "thumbnail", items });
  await until(
    "the first output's row",
    async () => (await system.sql("select from objects limit 1")).length > 0,
  );
  process.kill(pid, "SIGSTOP");
  const { running } = (await shop.batches.get(id)).counts;
  expect(running).toBeGreaterThan(0);
  await shop.items.remove("gone");
  process.kill(pid, "SIGCONT");

  const woken = () => system.logs().split("attempt ended after it was fenced off").length - 1;
  await until("its attempts to end", () => woken() >= running - 1);
  await expect.poll(() => back.keys(`${shop.id}/`), { timeout: 20_000 }).toEqual([]);
  await expect.poll(() => system.sql("select key from objects"), { timeout: 20_000 }).toEqual([]);
  expect(await tablesHolding(system, "paused")).toEqual([]);
  expect(await system.sql("select from sources")).toEqual([]);
});
