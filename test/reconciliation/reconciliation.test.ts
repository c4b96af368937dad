import { NO_DRIFT } from "@penstock/contracts";
import { MARKER_KEY } from "@penstock/storage";
import { makeImage, paintQuadrants } from "@penstock/testkit/images";
import { collect, type TestTenant, UNLIMITED } from "@penstock/testkit/system";
import { until } from "@penstock/testkit/until";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { asAdmin, penstock } from "../command.ts";
import { finish, keysOf, reconcile, useScene } from "./scene.ts";
import { STORES } from "./stores.ts";

describe.each(Object.keys(STORES))("on %s", (kind) => {
  const scene = useScene(kind, { PENSTOCK_ORPHAN_GRACE_SECONDS: "0" });
  let { system, back, host } = scene;
  let shop: TestTenant;
  let serial = 0;

  beforeEach(async () => {
    ({ system, back, host } = scene);
    shop = await system.tenant(UNLIMITED);
  });
  afterEach(() => system.admin.tenants.remove(shop.id));

  const serve = async (name, size = {}) =>
    host.serve(`/${name}.jpg`, await makeImage({ seed: ++serial, ...size }));
  const thumbnails = (items, preset?) => finish(shop, { kind: "thumbnail", preset, items });
  const told = (report) =>
    report.findings.map(({ kind, outcome, key }) => `${kind} ${outcome} ${key}`).sort();

  test("one run reports exactly what was deleted, truncated and added, and restores byte for byte", async () => {
    const upload = (await shop.upload(await paintQuadrants(900, 700))).id;
    const [fetched, uploaded] = await thumbnails([
      { ref: "fetched", url: await serve("fetched", { width: 1600, height: 1200 }) },
      { ref: "uploaded", upload },
      { ref: "untouched", url: await serve("untouched") },
    ]);
    const before = await back.contents();
    const deleted = [keysOf(fetched)[0], ...keysOf(uploaded)];
    const truncated = keysOf(fetched)[7];
    const added = [`${shop.id}/${"0".repeat(32)}/card-400.0123456789.webp`, "nobody/é 😀.txt"];
    await back.store.delete(deleted);
    await back.write(truncated, (await back.store.get(truncated)).subarray(0, 100));
    for (const key of added) await back.write(key, "stray");
    const drift = { ...NO_DRIFT, expected: 31, missing: 11, damaged: 1, orphaned: 2 };

    const tampered = await back.contents();
    const manifest = await system.sql("select * from objects order by key");
    expect((await reconcile(system, { dryRun: true, prune: true })).counts).toEqual({
      ...drift,
      remaining: 14,
    });
    expect(await back.contents()).toEqual(tampered);
    expect(await system.sql("select * from objects order by key")).toEqual(manifest);

    const { status, stdout } = await penstock(asAdmin(system), "reconcile", "--prune", "--json");
    const report = JSON.parse(stdout);
    expect(report.counts).toEqual({ ...drift, requeued: 2, restored: 12, deleted: 2 });
    expect(told(report)).toEqual(
      [
        ...deleted.map((key) => `missing restored ${key}`),
        `damaged restored ${truncated}`,
        ...added.map((key) => `orphaned deleted ${key}`),
      ].sort(),
    );
    expect(status).toBe(0);
    expect(await back.contents()).toEqual(before);
    expect(await shop.items.get(fetched.id)).toMatchObject({
      state: "succeeded",
      outputs: fetched.outputs,
      warnings: [],
    });

    const second = await reconcile(system, { deep: true });
    expect(second).toMatchObject({ status: "finished", counts: { ...NO_DRIFT, expected: 31 }, findings: [] });
    expect((await collect(system.admin.reconciliations.list()))[0].id).toBe(second.id);
  });

  test("an orphan stays without --prune, and the command says that drift remains", async () => {
    await back.write("notes.txt", "mine");
    const { status, stdout } = await penstock(asAdmin(system), "reconcile");
    expect([status, await back.keys()]).toEqual([3, ["notes.txt"]]);
    expect(stdout).toMatch(/orphaned +reported +notes\.txt.*--prune/s);
    await back.store.delete(["notes.txt"]);
  });

  test("another installation's store inside this one is neither reported nor pruned", async () => {
    const theirs = ["staging/a/uploads/1", `staging/${MARKER_KEY}`, "staging/z/uploads/1"];
    for (const key of [...theirs, "staging-notes/a"]) await back.write(key, "theirs");
    expect(told(await reconcile(system, { prune: true }))).toEqual(["orphaned deleted staging-notes/a"]);
    expect(await back.keys()).toEqual(theirs);
    await back.store.delete(theirs);
  });

  test("only a deep run sees changed bytes of the right size", async () => {
    const [item] = await thumbnails([{ ref: "a", url: await serve("rot") }]);
    const [key] = keysOf(item);
    const original = await back.store.get(key);
    await back.write(key, Buffer.from(original).reverse());
    expect((await reconcile(system)).counts.damaged).toBe(0);
    expect((await reconcile(system, { deep: true })).counts).toMatchObject({ damaged: 1, restored: 1 });
    expect(await back.store.get(key)).toEqual(original);
  });

  test("a source that changed or vanished is named in the report and on its items, and nothing is written", async () => {
    const sources = [
      { ref: "changed", url: await serve("changed") },
      { ref: "vanished", url: await serve("vanished") },
    ];
    const originals = await Promise.all(
      sources.map(async ({ url }) => Buffer.from(await (await fetch(url)).arrayBuffer())),
    );
    const [earlier] = await thumbnails(sources);
    const [changed, vanished] = await thumbnails(sources);
    const before = await back.contents();
    const lost = [keysOf(changed)[0], keysOf(vanished)[0]];
    await back.store.delete(lost);
    await serve("changed");
    host.serve("/vanished.jpg", { status: 404 });

    for (const _run of [1, 2]) {
      const { counts, findings } = await reconcile(system);
      expect(counts).toMatchObject({ missing: 2, requeued: 2, restored: 0, remaining: 2 });
      expect(
        findings.map(({ ref, itemId, outcome, reason }) => [ref, itemId, outcome, reason.code]).sort(),
      ).toEqual([
        ["changed", changed.id, "lost", "source_changed"],
        ["vanished", vanished.id, "lost", "source_not_found"],
      ]);
    }
    expect(await back.keys()).toEqual(Object.keys(before).filter((key) => !lost.includes(key)));
    expect(await shop.items.get(changed.id)).toMatchObject({
      state: "rejected",
      reason: { code: "source_changed" },
    });
    expect(await shop.items.get(earlier.id)).toMatchObject({
      state: "succeeded",
      warnings: [{ code: "source_changed" }],
    });

    // One comes back at its source, and the other from a backup.
    host.serve("/changed.jpg", originals[0]);
    await back.write(lost[1], Buffer.from(before[lost[1]], "base64"));
    expect((await reconcile(system)).counts).toMatchObject({ missing: 1, restored: 1, remaining: 0 });
    expect(await back.contents()).toEqual(before);
    for (const { id } of [changed, vanished, earlier])
      expect(await shop.items.get(id)).toMatchObject({ state: "succeeded", reason: null, warnings: [] });
  });

  test("a lost output is given up by --prune only once a newer item has replaced it", async () => {
    const source = { ref: "a", url: await serve("replaced") };
    const [old] = await thumbnails([source]);
    await back.store.delete([keysOf(old)[0]]);
    await serve("replaced");
    expect((await reconcile(system, { prune: true })).counts).toMatchObject({ deleted: 0, remaining: 1 });
    await thumbnails([source]);
    expect((await reconcile(system, { prune: true })).counts).toMatchObject({ deleted: 1, remaining: 0 });
    expect(keysOf(await shop.items.get(old.id))).toEqual(keysOf(old).slice(1));
    expect((await reconcile(system)).counts).toEqual({ ...NO_DRIFT, expected: 19 });
  });

  test("a repair takes another item's source for the same image, and each output's own preset", async () => {
    const image = await makeImage({ seed: "shared", width: 2400, height: 1800 });
    await shop.presets.put("small", {
      variants: { search: { widths: [160] }, tile: { widths: [90], fit: "cover" } },
    });
    const [first] = await thumbnails([{ ref: "a", url: host.serve("/first.jpg", image) }]);
    await thumbnails(
      [{ ref: "b", url: host.serve("/second.jpg", image), focalPoint: { x: 0, y: 0 } }],
      "small",
    );
    await shop.presets.put("small", { variants: { other: { widths: [50] } } });
    const before = await back.contents();
    await back.store.delete(Object.keys(before));
    host.serve("/second.jpg", { status: 404 });

    expect((await reconcile(system)).counts).toMatchObject({ missing: 12, requeued: 1, restored: 12 });
    expect(await back.contents()).toEqual(before);
    expect((await shop.items.get(first.id)).attempt).toBe(1);
  });

  test("a lost upload is reported, and sending it again mends it and its outputs", async () => {
    const image = await makeImage({ seed: "upload" });
    const upload = (await shop.upload(image)).id;
    await thumbnails([{ ref: "a", upload }]);
    const before = await back.contents();
    await back.store.delete(Object.keys(before));

    const { counts, findings } = await reconcile(system);
    expect(counts).toMatchObject({ missing: 11, remaining: 11 });
    expect(new Set(findings.map(({ ref, reason }) => `${ref} ${reason.code}`))).toEqual(
      new Set(["a upload_not_found"]),
    );
    expect(await shop.hasUpload(upload)).toBe(false);

    await shop.upload(image);
    expect(await thumbnails([{ ref: "a", upload }])).toMatchObject([{ state: "succeeded", warnings: [] }]);
    expect(await back.contents()).toEqual(before);
  });

  test("a repair never writes bytes that differ from the manifest's, but submitting again accepts them", async () => {
    const source = { ref: "a", url: await serve("encoder") };
    const [key] = keysOf((await thumbnails([source]))[0]);
    // As if an older encoder had written it.
    await system.sql("update objects set checksum = sha256('older') where key = $1", [key]);
    await back.store.delete([key]);
    expect((await reconcile(system)).findings).toMatchObject([
      { key, outcome: "lost", reason: { code: "render_changed" } },
    ]);
    expect(await back.store.size(key)).toBeUndefined();
    await thumbnails([source]);
    expect((await reconcile(system, { deep: true })).counts).toEqual({ ...NO_DRIFT, expected: 10 });
  });

  test("what a cancelled attempt left is an orphan, and a crashed deletion is finished", async () => {
    const [item] = await thumbnails([{ ref: "a", url: await serve("leftovers") }]);
    const [written, unwritten, doomed] = ["1", "2", "3"].map(
      (digit) => `${shop.id}/${digit.repeat(32)}/card-400.00.webp`,
    );
    await system.sql(
      "insert into objects (key, state, bytes, checksum, item_id) select unnest($1::text[]), unnest($2::text[]), 1, '', $3",
      [[written, unwritten, doomed], ["pending", "pending", "deleting"], item.id],
    );
    for (const key of [written, doomed]) await back.write(key, "x");
    expect(told(await reconcile(system, { prune: true }))).toEqual([`orphaned deleted ${written}`]);
    expect(await back.keys()).toEqual(keysOf(item).sort());
    expect(await system.sql("select from objects")).toHaveLength(10);
  });

  test("runs during a busy import, with uploads and erasures, report no drift and prune nothing", async () => {
    await shop.presets.put("default", { variants: { card: { widths: [16, 32] } } });
    host.fallback(async ({ path }) => ({ delayMs: 20, answer: await makeImage({ seed: path }) }));
    const reports = [];
    const importing = (async () => {
      for (let round = 0; reports.length < 8; round++) {
        const urls = Array.from({ length: 60 }, (_, n) => ({
          ref: `${round}-${n}`,
          url: `${host.url}/busy/${round}/${n % 50}`,
        }));
        const upload = (await shop.upload(await makeImage({ seed: `busy ${round}` }))).id;
        const erasing = async () => {
          for (let n = 0; round > 0 && n < 20; n++) await shop.items.remove(`${round - 1}-${n}`);
        };
        const [items] = await Promise.all([
          thumbnails([...urls, { ref: `upload ${round}`, upload }]),
          erasing(),
        ]);
        expect(items.filter(({ state }) => state !== "succeeded")).toEqual([]);
      }
    })();
    await until("the first object", async () => (await back.keys()).length > 0);
    while (reports.length < 8) {
      // Two at a time, so that one starts the moment the other ends.
      reports.push(
        ...(await Promise.all([true, false].map((deep) => reconcile(system, { prune: true, deep })))),
      );
    }
    await importing;

    for (const { status, counts } of reports)
      expect({ status, ...counts, expected: 0 }).toEqual({ status: "finished", ...NO_DRIFT });
    expect(reports.at(-1).counts.expected).toBeGreaterThan(reports[0].counts.expected);
    const batches = await collect(shop.batches.list());
    const items = (await Promise.all(batches.map(({ id }) => collect(shop.batches.items(id))))).flat();
    expect((await back.keys()).filter((key) => !key.includes("/uploads/"))).toEqual(
      [...new Set(items.flatMap(keysOf))].sort(),
    );
  });
});
