import { createClient } from "@penstock/client";
import { makeImage } from "@penstock/testkit/images";
import { collect } from "@penstock/testkit/system";
import { until } from "@penstock/testkit/until";
import { describe, expect, test } from "vitest";
import { asAdmin, penstock } from "../command.ts";
import { finish, keysOf, LONG_TICKET, reconcile, tablesHolding, useScene } from "../reconciliation/scene.ts";
import { STORES } from "../reconciliation/stores.ts";

describe.each(Object.keys(STORES))("on %s", (kind) => {
  const scene = useScene(kind);
  const expectNoDrift = async () =>
    expect(await reconcile(scene.system, { deep: true })).toMatchObject({
      status: "finished",
      findings: [],
      counts: { requeued: 0 },
    });

  test("removing a product deletes its objects from every batch, except those that another ref uses", async () => {
    const { system, back, host } = scene;
    const [shop, neighbour] = [await system.tenant(), await system.tenant()];
    const [own, shared, original] = await Promise.all(
      [1, 2, 3].map((seed) => makeImage({ seed, width: 900 })),
    );
    const upload = (await shop.upload(original)).id;
    const gone = [
      { url: host.serve("/discontinued.jpg", own) },
      { url: host.serve("/shared.jpg", shared) },
      { upload },
    ];
    const [first] = await finish(shop, {
      kind: "thumbnail",
      items: gone.map((source) => ({ ref: "gone", ...source })),
    });
    await shop.presets.put("default", { variants: { card: { widths: [400, 33] } } });
    const [, kept] = await finish(shop, {
      kind: "thumbnail",
      items: [
        { ref: "gone", ...gone[0] },
        { ref: "kept", ...gone[1] },
      ],
    });
    const [theirs] = await finish(neighbour, { kind: "thumbnail", items: [{ ref: "gone", ...gone[1] }] });
    const { counts } = await shop.batches.get(first.batchId);

    const env = { PENSTOCK_URL: system.info.url, PENSTOCK_API_KEY: shop.key };
    const { status, stdout } = await penstock(env, "remove", "gone", "never", "--json");
    expect([status, JSON.parse(stdout)]).toEqual([3, { removed: ["gone"], notFound: ["never"] }]);
    expect(await back.keys(`${shop.id}/`)).toEqual(keysOf(kept).sort());
    expect(await back.keys(`${neighbour.id}/`)).toEqual(keysOf(theirs).sort());
    expect(await tablesHolding(system, "discontinued")).toEqual([]);
    expect(await system.sql("select from sources where tenant_id = $1", [shop.id])).toHaveLength(1);
    expect((await shop.batches.get(first.batchId)).counts).toEqual(counts);
    const erased = await collect(shop.items.find("gone"));
    expect(erased).toMatchObject(
      Array(4).fill({ reason: { code: "erased" }, source: null, outputs: [], thumbhash: null }),
    );
    await shop.items.remove("gone");
    await expectNoDrift();

    // The erased item rendered some of these, and they can still be repaired.
    const before = await back.contents(`${shop.id}/`);
    await back.store.delete(keysOf(kept));
    expect((await reconcile(system)).counts).toMatchObject({ restored: 4, remaining: 0 });
    expect(await back.contents(`${shop.id}/`)).toEqual(before);

    const regenerated = await shop.wait((await shop.presets.regenerate("default")).id);
    expect((await collect(shop.batches.items(regenerated.id))).map(({ ref }) => ref)).toEqual(["kept"]);
    const [again] = await finish(shop, { kind: "thumbnail", items: [{ ref: "gone", ...gone[0] }] });
    expect((await shop.download(keysOf(again)[0])).length).toBe(again.outputs[0].bytes);
  });

  test("a ref that is running is stopped first, and a retry does not bring it back", async () => {
    const { system, back, host } = scene;
    const shop = await system.tenant({ limits: { thumbnail: { concurrency: 1 } } });
    const url = host.serve("/slow.jpg", { hang: await makeImage() });
    const { id } = await shop.submit({
      kind: "thumbnail",
      items: [
        { ref: "a", url },
        { ref: "a", url: `${url}?2` },
      ],
    });
    await until("the fetch", () => host.requests.some(({ path }) => path.startsWith("/slow.jpg")));
    await shop.items.remove("a");
    expect((await shop.batches.retry(id, { states: ["cancelled"] })).counts).toMatchObject({ cancelled: 2 });
    expect(await back.keys(`${shop.id}/`)).toEqual([]);
    await expectNoDrift();
  });

  test("removing a ticket erases its text, parts and summaries, and leaves its copy and the ledger", async () => {
    const { system, provider } = scene;
    const desk = await system.tenant({ profile: "model" });
    const summarize = (ref, text) => finish(desk, { kind: "summary", items: [{ ref, text }] });
    provider.behave(({ text }) => (text.includes("Point 30") ? "bad_request" : undefined));
    await summarize("gone", `Zeppelin. ${LONG_TICKET}`);
    await summarize("gone", "Zeppelin parts are late.");
    await summarize("gone", "Zeppelin parts are late.");
    await summarize("gone", "The tricycle is late.");
    const [copy] = await summarize("copy", "The tricycle is late.");
    expect(await tablesHolding(system, "Zeppelin")).toEqual(["parts", "summaries", "texts"]);
    const [statement, entries] = [await desk.usage(), await collect(desk.ledger.list())];

    await desk.items.remove("gone");
    expect(await tablesHolding(system, "Zeppelin")).toEqual([]);
    expect((await collect(desk.items.find("gone"))).map(({ summary }) => summary)).toEqual([
      null,
      null,
      null,
      null,
    ]);
    expect((await desk.items.get(copy.id)).summary).toContain("tricycle");
    expect([await desk.usage(), await collect(desk.ledger.list())]).toEqual([statement, entries]);
    await expectNoDrift();
  });

  test("deleting a busy tenant locks it out and erases all but its ledger", async () => {
    const { system, back, host, provider } = scene;
    const [shop, neighbour] = [await system.tenant({ profile: "model" }), await system.tenant()];
    const url = host.serve("/unicycle.jpg", await makeImage());
    const upload = (await shop.upload(await makeImage({ seed: 9 }))).id;
    await finish(shop, {
      kind: "thumbnail",
      items: [
        { ref: "unicycle", url },
        { ref: "b", upload },
      ],
    });
    const [theirs] = await finish(neighbour, {
      kind: "thumbnail",
      items: [{ ref: "a", url: host.serve("/a.jpg", await makeImage()) }],
    });
    await back.write(`${shop.id}/${"0".repeat(32)}/card-400.00.webp`, "from before a restore");
    provider.behave(({ text }) => (text.includes("waits") ? "hang" : undefined));
    await finish(shop, {
      kind: "summary",
      instructions: "Mention the unicycle.",
      items: [{ ref: "T", text: "A unicycle." }],
    });
    const { usage } = await shop.usage();
    const billed = provider.bill.length;
    await shop.submit({
      kind: "summary",
      items: Array.from({ length: 200 }, (_, n) => ({ ref: `T-${n}`, text: `Unicycle ${n} waits.` })),
    });
    await provider.received(billed + 1);

    expect(await penstock(asAdmin(system), "tenants", "delete", shop.id)).toMatchObject({ status: 0 });
    await expect(shop.me()).rejects.toMatchObject({ status: 401 });
    await expect(system.admin.tenants.create({ id: shop.id })).rejects.toMatchObject({ status: 409 });
    await expect(system.admin.tenants.remove("never")).rejects.toMatchObject({ status: 404 });
    expect(await back.keys(`${shop.id}/`)).toEqual([]);
    expect(await back.keys(`${neighbour.id}/`)).toEqual(keysOf(theirs).sort());
    expect(await tablesHolding(system, "nicycle")).toEqual([]);
    // Tallies empty a moment later, and the history of throughput and depth ages out.
    await expect
      .poll(
        async () =>
          (await tablesHolding(system, shop.id)).filter((table) => !["samples", "depths"].includes(table)),
        {
          timeout: 30_000,
        },
      )
      .toEqual(["batches", "calls", "ledger", "ledger_totals", "spending", "tenants"]);
    expect(await system.redis.keys(`penstock:*.${shop.id}:meta`)).toEqual([]);

    const { stdout } = await penstock(asAdmin(system), "usage", "--tenant", shop.id, "--json");
    expect(JSON.parse(stdout)).toMatchObject({ documents: 201, usage, held: { tokens: 0 } });
    const billing = createClient({ url: system.info.url, key: system.info.adminKey, tenant: shop.id });
    expect(await collect(billing.ledger.list({ ref: "T" }))).toMatchObject([{ ref: "T", usage }]);
    await expectNoDrift();
  });
});
