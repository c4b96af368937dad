import { mkdtemp, rename, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { MARKER_KEY, openStore } from "@penstock/storage";
import { startImageHost } from "@penstock/testkit/image-host";
import { makeImage } from "@penstock/testkit/images";
import { noteDeadlocksOfStack } from "@penstock/testkit/run/deadlocks";
import { collect, startSystem } from "@penstock/testkit/system";
import { until } from "@penstock/testkit/until";
import { describe, expect, onTestFinished, test } from "vitest";
import { penstock } from "../command.ts";
import { finish, keysOf, reconcile, started, tablesHolding, UNSCHEDULED } from "./scene.ts";
import { STORES } from "./stores.ts";

describe.each(Object.keys(STORES))("on %s", (kind) => {
  test("an empty or foreign store is left alone, and --rebuild fills a new one and lists the rest", {
    timeout: 180_000,
  }, async () => {
    const stores = await started(STORES[kind]());
    const host = await started(startImageHost());
    const [old, fresh, foreign] = await Promise.all(["old", "fresh", "foreign"].map(stores.open));
    const folder = await mkdtemp(join(tmpdir(), "penstock-rebuild-"));
    onTestFinished(() => rm(folder, { recursive: true }));
    onTestFinished(() => noteDeadlocksOfStack(join(folder, "data")));
    // Each command starts the local stack on the store that it is given.
    const run = ({ env }, ...words) =>
      penstock(
        {
          ...UNSCHEDULED,
          ...env,
          PENSTOCK_ALLOW_SOURCES: "127.0.0.0/8",
          PENSTOCK_DATA: join(folder, "data"),
        },
        ...words,
      );
    const other = await started(startSystem({ env: { ...UNSCHEDULED, ...foreign.env } }));
    await (await other.tenant()).upload(await makeImage());

    const url = async (name) => host.serve(`/${name}.jpg`, await makeImage({ seed: name }));
    await writeFile(join(folder, "local.jpg"), await makeImage({ seed: "local" }));
    await writeFile(
      join(folder, "shop.csv"),
      `sku,image\nkept,${await url("kept")}\ngone,${await url("gone")}\nlocal,local.jpg\n`,
    );
    expect((await run(old, "thumbnails", join(folder, "shop.csv"))).status).toBe(0);
    const [before, theirs] = [await old.contents(), await foreign.contents()];

    const empty = await run(fresh, "reconcile", "--prune", "--json");
    expect(empty).toMatchObject({ status: 1, stderr: expect.stringMatching(/no marker.*--rebuild/) });
    expect(JSON.parse(empty.stdout)).toMatchObject({ status: "failed", error: { code: "store_unmarked" } });
    expect(await collect(fresh.store.list(""))).toEqual([]);
    for (const option of ["--prune", "--rebuild"])
      expect(await run(foreign, "reconcile", option)).toMatchObject({
        status: 1,
        stderr: expect.stringContaining("another installation"),
      });
    expect(await foreign.contents()).toEqual(theirs);
    expect(await run(old, "reconcile")).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("31 objects expected: 0 missing"),
    });
    expect(host.requests).toHaveLength(2);

    host.serve("/gone.jpg", { status: 410 });
    const rebuilt = await run(fresh, "reconcile", "--rebuild", "--json");
    const { counts, findings } = JSON.parse(rebuilt.stdout);
    expect({ status: rebuilt.status, ...counts }).toMatchObject({
      status: 3,
      missing: 31,
      restored: 10,
      remaining: 21,
    });
    const lost = findings.filter(({ outcome }) => outcome === "lost");
    expect(new Set(lost.map(({ ref, reason }) => `${ref} ${reason.code}`))).toEqual(
      new Set(["gone source_not_found", "local upload_not_found"]),
    );
    for (const { key } of lost) delete before[key];
    expect(await fresh.contents()).toEqual(before);
  });
});

test("while the disk is unmounted nothing is written, rejected or taken for erased", async () => {
  const system = await started(startSystem({ env: UNSCHEDULED }));
  const root = fileURLToPath(system.info.storageUrl);
  const back = await openStore(system.info.storageUrl);
  const shop = await system.tenant();
  const uploads = await Promise.all(
    [1, 2].map(async (seed) => (await shop.upload(await makeImage({ seed }))).id),
  );
  const [erased] = await finish(shop, { kind: "thumbnail", items: [{ ref: "erased", upload: uploads[0] }] });
  await finish(shop, { kind: "summary", items: [{ ref: "ticket", text: "My zeppelin is leaking." }] });
  const send = (method, path, body?) =>
    fetch(system.info.url + path, { method, body, headers: { authorization: `Bearer ${shop.key}` } });

  await rename(root, `${root}-unmounted`);
  const batch = await shop.submit({ kind: "thumbnail", items: [{ ref: "waits", upload: uploads[1] }] });
  const waiting = await until("an attempt to end", async () =>
    (await collect(shop.batches.items(batch.id))).find((item) => item.reason),
  );
  expect(waiting).toMatchObject({ state: "retryable", failures: 0, reason: { code: "storage_unavailable" } });
  expect((await send("DELETE", "/v1/items?ref=erased")).status).toBe(503);
  await shop.items.remove("ticket");
  expect(await tablesHolding(system, "zeppelin")).toEqual([]);
  // A writer relies on the marker for a second.
  await until("a second attempt", async () => (await shop.items.get(waiting.id)).attempt > 1);
  expect((await send("POST", "/v1/uploads", await makeImage({ seed: 3 }))).status).toBe(503);
  expect(await collect(back.list(""))).toEqual([]);

  await rename(`${root}-unmounted`, root);
  expect((await shop.wait(batch.id)).status).toBe("succeeded");
  await until(
    "the erasure to be finished unaided",
    async () => (await back.size(keysOf(erased)[0])) === undefined,
  );
  expect((await reconcile(system)).counts).toMatchObject({ expected: 11, remaining: 0 });
});

test("a store that holds someone's files is not adopted unasked, and never pruned in the same run", async () => {
  const back = await (await started(STORES["a folder"]())).open("shared");
  await back.write("holiday/beach.jpg", "mine");
  const system = await started(startSystem({ env: { ...UNSCHEDULED, ...back.env } }));
  expect(await reconcile(system, { prune: true })).toMatchObject({
    status: "failed",
    error: { code: "store_unmarked" },
  });
  await expect(reconcile(system, { rebuild: true, prune: true })).rejects.toThrow("rebuild cannot prune");
  expect((await reconcile(system, { rebuild: true, dryRun: true })).counts.orphaned).toBe(1);
  expect(await back.store.size(MARKER_KEY)).toBeUndefined();

  expect((await reconcile(system, { rebuild: true })).counts.orphaned).toBe(1);
  // The grace period is an hour.
  expect((await reconcile(system, { prune: true })).counts).toMatchObject({ orphaned: 1, deleted: 0 });
  expect(await back.keys()).toEqual(["holiday/beach.jpg"]);
});
