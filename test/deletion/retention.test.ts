import { NO_DRIFT } from "@penstock/contracts";
import { makeImage } from "@penstock/testkit/images";
import { collect } from "@penstock/testkit/system";
import { describe, expect, test } from "vitest";
import { asAdmin, penstock } from "../command.ts";
import { finish, keysOf, LONG_TICKET, reconcile, tablesHolding, useScene } from "../reconciliation/scene.ts";
import { STORES } from "../reconciliation/stores.ts";

describe("documents", () => {
  const scene = useScene("a folder");

  const age = (tenant, days) =>
    scene.system.sql(
      `update items set created_at = created_at - $2 * interval '1 day', updated_at = updated_at - $2 * interval '1 day'
       where tenant_id = $1`,
      [tenant.id, days],
    );

  test("after 30 days source text is gone from the database, and the statement still adds up", async () => {
    const { system, provider } = scene;
    const desk = await system.tenant({ profile: "model" });
    const keeper = await system.tenant({ profile: "model", retention: { textDays: null } });
    provider.behave(({ text }) =>
      text.includes("Point 30")
        ? "bad_request"
        : { is: "ok", text: text.includes("Point") ? "A gondola part." : "It is late." },
    );
    const items = await finish(desk, {
      kind: "summary",
      items: [
        { ref: "a", text: "My zeppelin is late." },
        { ref: "copy", text: "My zeppelin is late." },
        { ref: "long", text: `My zeppelin. ${LONG_TICKET}` },
      ],
    });
    await finish(keeper, { kind: "summary", items: [{ ref: "a", text: "My tricycle is late." }] });
    expect(items.map(({ state }) => state)).toEqual(["succeeded", "succeeded", "rejected"]);
    const [statement, entries] = [await desk.usage(), await collect(desk.ledger.list())];

    await Promise.all([age(desk, 29), age(keeper, 365)]);
    expect((await reconcile(system)).retention).toEqual([]);
    await age(desk, 2);
    const expiry = {
      tenantId: desk.id,
      owner: null,
      reason: null,
      texts: 3,
      summaries: 0,
      uploads: 0,
      outputs: 0,
    };
    expect((await reconcile(system, { dryRun: true })).retention).toEqual([expiry]);
    expect([await tablesHolding(system, "zeppelin"), await tablesHolding(system, "gondola")]).toEqual([
      ["texts"],
      ["parts"],
    ]);

    expect(await reconcile(system)).toMatchObject({ retention: [expiry], counts: NO_DRIFT });
    expect([await tablesHolding(system, "zeppelin"), await tablesHolding(system, "gondola")]).toEqual([
      [],
      [],
    ]);
    expect(await tablesHolding(system, "tricycle")).toEqual(["texts"]);
    expect([await desk.usage(), await collect(desk.ledger.list())]).toEqual([statement, entries]);
    const sum = (usages) =>
      usages.reduce((tokens, usage) => tokens + usage.inputTokens + usage.outputTokens, 0);
    expect(sum([statement.usage])).toBe(sum(entries.map(({ usage }) => usage)));
    expect(sum([statement.usage])).toBe(
      sum(provider.bill.filter(({ text }) => !text.includes("tricycle")).map(({ tokens }) => tokens)),
    );
    expect((await desk.items.get(items[0].id)).summary).toBe("It is late.");

    await desk.wait((await desk.batches.retry(items[2].batchId, { states: ["rejected"] })).id);
    expect((await desk.items.get(items[2].id)).reason.code).toBe("source_expired");
  });

  test("a policy is reported with its owner and reason, and spares documents that have not ended", async () => {
    const { system } = scene;
    const retention = { textDays: 0, summaryDays: 0, owner: "privacy office", reason: "contract 7" };
    const desk = await system.tenant({ retention, profiles: ["model"] });
    const many = Array.from({ length: 2100 }, (_, n) => ({ ref: `T-${n}`, text: "The monorail is late." }));
    await system.admin.tenants.update(desk.id, { limits: { summary: { perSecond: 1e6 } } });
    const [item] = await finish(desk, { kind: "summary", items: many });
    await system.admin.tenants.update(desk.id, { budget: { tokens: 0 } });
    const [blocked] = await finish(desk, {
      kind: "summary",
      profile: "model",
      items: [{ ref: "b", text: "A hovercraft." }],
    });
    expect(blocked.state).toBe("blocked");

    expect((await penstock(asAdmin(system), "reconcile")).stdout).toContain(
      `Retention deleted 2,100 texts, 2,100 summaries of ${desk.id} (owner: privacy office; reason: contract 7).`,
    );
    expect([await tablesHolding(system, "monorail"), await tablesHolding(system, "hovercraft")]).toEqual([
      [],
      ["texts"],
    ]);
    expect(await desk.items.get(item.id)).toMatchObject({
      state: "succeeded",
      summary: null,
      warnings: [{ code: "summary_expired" }],
    });
  });
});

describe.each(Object.keys(STORES))("objects on %s", (kind) => {
  const scene = useScene(kind);

  test("an old generation goes only once it is replaced, the tenant has a policy, and its days have passed", async () => {
    const { system, back, host } = scene;
    const shop = await system.tenant();
    const preset = (quality) => ({
      variants: { card: { widths: [40], quality }, tile: { widths: [20], fit: "cover" } },
    });
    const source = async (ref, seed = ref) => ({
      ref,
      url: host.serve(`/${ref}`, await makeImage({ seed })),
    });
    const renewed = { ...(await source("renewed")), focalPoint: { x: 0, y: 0 } };
    await shop.presets.put("default", preset(80));
    await shop.presets.put("social", { variants: { post: { widths: [30] } } });
    const [old, dormant] = await finish(shop, {
      kind: "thumbnail",
      items: [renewed, await source("dormant")],
    });
    await shop.presets.put("default", preset(50));
    // A new photo, so that the old one's focal crop is used by a replaced item alone.
    await source("renewed", "new photo");
    await finish(shop, { kind: "thumbnail", items: [renewed] });
    await finish(shop, { kind: "thumbnail", preset: "social", items: [await source("dormant")] });
    const before = await back.keys(`${shop.id}/`);
    const pass = (days) =>
      system.sql("update objects set retired_at = retired_at - $1 * interval '1 day'", [days]);
    const expired = async (options?) =>
      (await reconcile(system, options)).retention.map(({ outputs }) => outputs);

    expect(await expired()).toEqual([]);
    await system.admin.tenants.update(shop.id, { retention: { generationDays: 7 } });
    expect(await expired()).toEqual([]);
    await pass(8);
    // Putting the old preset back makes its generation current again, and its days start anew.
    await shop.presets.put("default", preset(80));
    expect(await expired()).toEqual([]);
    await shop.presets.put("default", preset(50));
    expect(await expired()).toEqual([]);
    await pass(8);
    expect(await expired({ dryRun: true })).toEqual([2]);
    expect(await back.keys(`${shop.id}/`)).toEqual(before);

    expect(await expired()).toEqual([2]);
    const cards = keysOf(old).filter((key) => key.includes("/card-"));
    expect(await back.keys(`${shop.id}/`)).toEqual(before.filter((key) => !cards.includes(key)));
    const now = await shop.items.get(old.id);
    expect([keysOf(now), Object.keys(now.srcset)]).toEqual([keysOf(old).slice(2), ["tile"]]);
    expect(now.warnings).toMatchObject([{ code: "outputs_deleted" }]);
    expect(keysOf(await shop.items.get(dormant.id))).toEqual(keysOf(dormant));

    await shop.wait((await shop.presets.regenerate("default")).id);
    await system.admin.tenants.update(shop.id, { retention: { generationDays: 0 } });
    expect(await reconcile(system)).toMatchObject({ retention: [{ outputs: 2 }], counts: { remaining: 0 } });
  });

  test("an upload goes after 30 days only if no item, preset or earlier watermark needs it", async () => {
    const { system } = scene;
    const shop = await system.tenant();
    const upload = async (seed) => (await shop.upload(await makeImage({ seed }))).id;
    const ids = await Promise.all(["unused", "source", "earlier mark", "mark"].map(upload));
    const marked = (id) =>
      shop.presets.put("default", { variants: { card: { widths: [40], watermark: { upload: id } } } });
    await marked(ids[2]);
    await finish(shop, { kind: "thumbnail", items: [{ ref: "a", upload: ids[1] }] });
    await marked(ids[3]);
    await system.sql("update objects set touched_at = now() - interval '31 days'");
    ids.push(await upload("recent"));

    expect(await reconcile(system)).toMatchObject({
      retention: [{ tenantId: shop.id, uploads: 1 }],
      counts: { remaining: 0 },
    });
    expect(await Promise.all(ids.map(shop.hasUpload))).toEqual([false, true, true, true, true]);
  });
});
