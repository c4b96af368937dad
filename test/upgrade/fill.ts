import { makeImage } from "@penstock/testkit/images";
import { collect } from "@penstock/testkit/system";
import { expect } from "vitest";
import { createTenant, submitAndWait, ticket } from "./tenants.ts";

/** How the provider answers the documents that `fill` submits. */
export function answerStoredDocuments({ text }, nth) {
  if (text.includes("always-cut-short")) return "truncated";
  if (text.includes("first-answer-lost") && nth === 1) return "reset";
}

/** Stores finished work of every sort through the release's API. Nothing changes these tenants afterwards. */
export async function fill(cluster) {
  const [shop, support] = await Promise.all([fillShop(cluster), fillSupport(cluster)]);
  const { admin } = cluster;

  const revoked = await admin.keys.create(shop.tenant.id);
  await admin.keys.revoke(shop.tenant.id, revoked.id);

  const report = await admin.reconciliations.wait((await admin.reconciliations.start({ deep: true })).id);
  expect(report.status).toBe("finished");
  return { shop, support, revokedKey: revoked.key, reportId: report.id };
}

async function fillShop(cluster) {
  const { host } = cluster;
  const tenant = await createTenant(cluster, "shop", {
    limits: { thumbnail: { perSecond: 150.5, concurrency: 12 }, maxOutstanding: 5000 },
    retention: { generationDays: 90, owner: "catalogue team", reason: "storage costs" },
  });
  const image = (seed, format) => makeImage({ seed, format, width: 240, height: 180 });
  const hosted = async (name) => host.serve(`/shop/${name}.jpg`, await image(name));
  const uploaded = async (name) => (await tenant.upload(await image(name, "png"))).id;

  await tenant.presets.put("branded", {
    variants: {
      tile: { widths: [48, 96], formats: ["webp", "png"], fit: "cover", aspect: "4:3", quality: 70 },
      hero: { widths: [200], formats: ["jpeg"], padding: 0.1, watermark: { upload: await uploaded("logo") } },
    },
  });
  const items = [
    { ref: "MUG-1", url: await hosted("mug-front") },
    { ref: "MUG-1", url: await hosted("mug-back") },
    { ref: "Théière 茶", url: await hosted("teapot"), focalPoint: { x: 0.2, y: 0.7 } },
    { ref: "BOWL-1", upload: await uploaded("bowl") },
  ];
  const requests = ["default", "branded"].map((preset) => ({ kind: "thumbnail", preset, items }));
  const batches = [];
  for (const request of requests) {
    const batch = await submitAndWait(tenant, request, { idempotencyKey: request.preset });
    expect(batch.status).toBe("succeeded");
    batches.push({ request, id: batch.id });
  }

  const catalogue = [
    "sku,image",
    `PLATE-1,${await hosted("plate")}`,
    `ERASED-1,${await hosted("erased")}`,
    `MISSING-1,${host.serve("/shop/missing.jpg", { status: 404 })}`,
    `BROKEN-1,${host.serve("/shop/broken.jpg", { status: 500 })}`,
  ].join("\n");
  const imported = await tenant.import(catalogue, { kind: "thumbnail", filename: "catalogue.csv" });
  expect((await tenant.wait(imported.id)).counts).toMatchObject({ succeeded: 2, rejected: 1, failed: 1 });
  await tenant.items.remove("ERASED-1");

  const slowDown = host.serve("/shop/later.jpg", { status: 429, headers: { "retry-after": "1" } });
  const unwanted = await tenant.submit({ kind: "thumbnail", items: [{ ref: "UNWANTED-1", url: slowDown }] });
  await tenant.batches.cancel(unwanted.id);
  expect((await tenant.wait(unwanted.id)).status).toBe("cancelled");

  return { tenant, batches };
}

async function fillSupport(cluster) {
  const tenant = await createTenant(cluster, "support", {
    limits: { summary: { perSecond: 90, concurrency: 6 } },
    budget: { usd: "12.5", tokens: 1_000_000 },
    profile: "paid",
    retention: { textDays: 7, summaryDays: 365 },
  });
  const summarize = (items, options) => submitAndWait(tenant, { kind: "summary", items, ...options });
  const paragraphs = Array.from(
    { length: 80 },
    (_, n) => `Point ${n}. ${"We agreed on the plan. ".repeat(25)}`,
  );

  const first = await summarize([
    ...["T-1", "T-2", "T-erased", "first-answer-lost", "always-cut-short"].map(ticket),
    { ref: "minutes", text: paragraphs.join("\n\n") },
    { ref: "empty", text: "" },
  ]);
  expect(first.counts).toMatchObject({ succeeded: 5, failed: 1, rejected: 1 });
  await summarize([{ ...ticket("T-1"), ref: "T-1-again" }]);
  await summarize([ticket("T-3")], { instructions: "One sentence, in English." });
  await summarize([ticket("T-4"), ticket("T-5")], { profile: "builtin" });
  await tenant.items.remove("T-erased");

  const bases = (await collect(tenant.ledger.list())).map(({ basis }) => basis);
  expect(bases).toEqual(expect.arrayContaining(["measured", "estimated", "reused"]));
  return { tenant };
}
