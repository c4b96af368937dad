import { readFile, rm } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { makeImage } from "@penstock/testkit/images";
import { collect } from "@penstock/testkit/system";
import { until } from "@penstock/testkit/until";
import { expect, test } from "vitest";
import {
  choose,
  click,
  go,
  heading,
  host,
  pictureLoads,
  provider,
  region,
  shows,
  signedIn,
  summaries,
  system,
  thumbnails,
  visits,
} from "./setup.ts";

const MARKUP = "<img src=x onerror=alert(1)><marquee>&amp;";

test("a user drops a file, watches it finish, opens the failed item and retries it", async () => {
  const shop = await system.tenant();
  const slow = host.serve("/slow.jpg", { hang: await makeImage({ seed: 1 }) });
  const flaky = host.serve("/flaky.jpg", { status: 500 });
  const page = await signedIn(shop.key);
  await click(page, "link", "Submit");
  await heading(page, "Submit").waitFor();
  const dataTransfer = await page.evaluateHandle((csv) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([csv], "spring.csv"));
    return transfer;
  }, `sku,image\nSLOW,${slow}\nFLAKY,${flaky}\nBAD,ftp://example.com/a.jpg\n`);
  await page.getByText("Drop a catalogue").dispatchEvent("drop", { dataTransfer });

  await shows(region(page, "1 would be rejected"), "invalid_url");
  expect(await collect(shop.batches.list())).toEqual([]);
  await click(page, "button", "Submit 2 images");
  await heading(page, "spring.csv").waitFor();
  await shows(page, "2 of 3 items finished");
  host.release();
  await shows(page, "3 of 3 items finished");
  await shows(region(page, "Outputs by variant"), "400, 800");
  await pictureLoads(page);

  await click(page, "link", "1 failed");
  await region(page, "Items · failed").getByRole("link", { name: "FLAKY" }).click();
  await shows(region(page, "Attempt 2"), "source_unavailable");
  host.serve("/flaky.jpg", await makeImage({ seed: 2 }));
  await click(page, "button", "Retry 1 failed item");
  await shows(region(page, "Attempt 3"), "succeeded");
  await shows(region(page, "Attempt 3"), "encode");
  expect(await region(page, "Outputs").getByRole("link").count()).toBe(10);
  await pictureLoads(page);
});

test("an export's internal notes are left out until the box is ticked", async () => {
  const shop = await system.tenant();
  const page = await signedIn(shop.key, "/submit");
  const ticket = { id: 1, text: "It is late.", comments: [{ public: false, body: "We lost it." }] };
  await choose(page, ["tickets.json", "application/json", JSON.stringify(ticket)]);
  await shows(page, "1 internal note was left out");
  await page.getByRole("checkbox", { name: "Include internal notes" }).check();
  await shows(page, "Internal note: We lost it.");
  await click(page, "button", "Submit 1 document");
  await shows(page, "1 of 1 item finished");
  const [batch] = await collect(shop.batches.list());
  expect((await collect(shop.batches.items(batch.id)))[0].summary).toContain("We lost it.");
});

test("chosen images are uploaded under their names, and an empty one stops no other", async () => {
  const shop = await system.tenant();
  const page = await signedIn(shop.key, "/submit");
  await choose(
    page,
    ["mug.jpg", "image/jpeg", await makeImage({ seed: 3 })],
    ["empty.jpg", "image/jpeg", ""],
  );
  await click(page, "button", "Submit 2 images");
  await shows(page, "2 of 2 items finished");
  await pictureLoads(page);
  const [batch] = await collect(shop.batches.list());
  expect(await collect(shop.batches.items(batch.id))).toMatchObject([
    { ref: "mug.jpg", source: "mug.jpg", state: "succeeded" },
    { ref: "empty.jpg", state: "rejected" },
  ]);
  expect(visits[0].complaints.splice(0)).toEqual([expect.stringContaining("422")]);
});

test("markup in refs, file names and summaries shows as text on every page", async () => {
  provider.behave(() => ({ is: "ok", text: `Late. ${MARKUP}` }));
  const desk = await system.tenant({ profile: "model" });
  const page = await signedIn(desk.key, "/submit");
  const showsAsText = async (times: number) => {
    await until(
      `markup ${times} times`,
      async () => (await page.locator("main").innerText()).split(MARKUP).length > times,
    );
    expect(await page.locator("marquee, img[src=x]").count()).toBe(0);
  };
  await choose(page, [`${MARKUP}.csv`, "text/csv", `id,body\n${MARKUP},The parcel is late.\n`]);
  await showsAsText(2);
  await click(page, "button", "Submit 1 document");
  await shows(page, "1 of 1 item finished");
  await showsAsText(3);
  await region(page, "Items").getByRole("link").click();
  await shows(region(page, "Ledger entry"), "measured");
  await showsAsText(3);
  expect(await page.title()).toBe(`${MARKUP} · Penstock`);
  await page.getByRole("searchbox").fill(MARKUP);
  await page.keyboard.press("Enter");
  await heading(page, "Search").waitFor();
  await showsAsText(3);
  for (const name of ["Overview", "Batches", "Usage"]) {
    await click(page, "link", name);
    await heading(page, name).waitFor();
    await showsAsText(1);
  }
});

test("a batch is filtered by reason, paged and downloaded", async () => {
  const shop = await system.tenant();
  const batch = await thumbnails(shop, ...Array.from({ length: 50 }, (_, n) => `GONE-${n}`), "FINE");
  const page = await signedIn(shop.key, `/batches/${batch.id}`);
  await click(page, "link", "source_not_found");
  const items = region(page, "Items · rejected · source_not_found");
  await items.getByRole("button", { name: "Show more" }).click();
  await shows(items, "GONE-49");
  expect(await items.getByRole("link").count()).toBe(50);

  const download = page.waitForEvent("download");
  await click(page, "button", "Download CSV");
  const served = Buffer.from(await new Response(await shop.batches.results(batch.id, "csv")).arrayBuffer());
  expect(await readFile(await (await download).path())).toEqual(served);
});

test("the overview leads to the oldest item, whose batch is cancelled once that is confirmed", async () => {
  const desk = await system.tenant({ budget: { tokens: 0 } });
  const batch = await summaries(desk, "T-1", "T-2");
  const page = await signedIn(desk.key);
  await region(page, "Oldest unfinished item").getByRole("link", { name: "T-1" }).click();
  await shows(region(page, "Attempt 1"), "budget_exceeded");
  await click(page, "link", "Batch …");
  await click(page, "button", "Cancel");
  expect((await desk.batches.get(batch.id)).status).toBe("blocked");
  await click(page, "button", "Cancel the batch");
  await shows(page, "Retry 2 cancelled items");
  expect((await desk.batches.get(batch.id)).status).toBe("cancelled");
});

test("the admin finds any tenant's SKU by keyboard alone, and its trace", async () => {
  const shop = await system.tenant();
  await thumbnails(shop, "TEAPOT-1L");
  const page = await signedIn(system.info.adminKey);
  await page.keyboard.press("/");
  await page.keyboard.type("teapot");
  await page.keyboard.press("Enter");
  await region(page, `TEAPOT-1L of ${shop.id}`).getByRole("link").first().waitFor();
  await pictureLoads(page);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  const [{ traceId }] = await collect(shop.items.find("TEAPOT-1L"));
  expect(await page.getByRole("link", { name: "Open the trace" }).getAttribute("href")).toBe(
    `http://traces.test/${traceId}`,
  );
});

test("a batch's page shows its warnings", async () => {
  const desk = await system.tenant();
  const items = [{ ref: "W-1", text: "The lamp flickers." }];
  const { id } = await desk.submit({ kind: "summary", instructions: "In French.", items });
  await shows((await signedIn(desk.key, `/batches/${id}`)).getByRole("alert"), "ignores instructions");
});

test("the admin sees which tenant used most, switches to it and releases an unknown call", async () => {
  provider.behave((_, nth) => (nth === 1 ? "reset" : "ok"));
  const desk = await system.tenant({ profile: "model", budget: { tokens: 100_000 } });
  await summaries(desk, "U-1", "U-2", "U-3");
  const { usage } = await desk.usage();
  const page = await signedIn(system.info.adminKey, "/usage");
  const top = await region(page, "By tenant").getByRole("row").nth(1).innerText();
  expect(top).toContain(desk.id);
  expect(top).toContain(`$${usage.costUsd}`);

  await page.getByLabel("Tenant", { exact: true }).first().click();
  await page.getByRole("option", { name: desk.id, exact: true }).click();
  await shows(region(page, "Budget"), "held for unknown calls");
  await shows(region(page, "By day"), `$${usage.costUsd}`);
  await shows(region(page, "By batch"), `$${usage.costUsd}`);
  await click(page, "button", "Release");
  await page.getByRole("textbox", { name: "Reason" }).fill("Not on the invoice");
  await click(page, "button", "Release the hold");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  expect(await collect(system.admin.calls.list({ outcome: "released" }))).toMatchObject([
    { tenant: desk.id, releaseReason: "Not on the invoice" },
  ]);
});

test("a reconciliation that is started from the console reports a missing object", async () => {
  const shop = await system.tenant();
  await thumbnails(shop, "LAMP");
  const [{ outputs }] = await collect(shop.items.find("LAMP"));
  await rm(`${fileURLToPath(system.info.storageUrl)}/${outputs[0].key}`);
  const page = await signedIn(system.info.adminKey, "/reconciliations");
  await page.getByLabel("Dry run").check();
  await click(page, "button", "Run now");
  await shows(page, "drift remains");
  await shows(region(page, "Findings"), outputs[0].key);
  await click(page, "link", "Reconciliation");
  await shows(page, "requested, dry run");
});

test("every page, empty and full, fits a phone in the dark", async () => {
  const [idle, shop] = [await system.tenant(), await system.tenant()];
  const ref = "L".repeat(300);
  const batches = [await thumbnails(shop, ref, "GONE"), await summaries(shop, ref)];
  const items = await collect(shop.items.find(ref));
  const own = ["", "/batches", "/usage", "/submit", "/search?text=L"];
  const paths = [
    ...[...own, "/reconciliations", "/nowhere"].map((path) => path || "/"),
    ...[idle, shop].flatMap(({ id }) => own.map((path) => `/tenants/${id}${path}`)),
    ...batches.map(({ id }) => `/tenants/${shop.id}/batches/${id}`),
    ...items.map(({ id }) => `/tenants/${shop.id}/items/${id}`),
  ];
  const page = await signedIn(system.info.adminKey, "/search", {
    viewport: { width: 360, height: 700 },
    colorScheme: "dark",
  });
  for (const path of paths) {
    const before = await page.locator("h1").elementHandle();
    await go(page, path);
    await before?.waitForElementState("hidden");
    await page.locator("h1").waitFor();
    await page.getByRole("status", { name: "Loading" }).first().waitFor({ state: "detached" });
    expect(await page.evaluate(() => document.documentElement.scrollWidth), path).toBe(360);
  }
  expect(await page.locator("html").getAttribute("data-mantine-color-scheme")).toBe("dark");
}, 120_000);
