import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type Browser, launchBrowser, type Page, visit } from "@penstock/testkit/observers/browser";
import type { System, TestTenant } from "@penstock/testkit/system";
import { newFolder, newStack, stopLater } from "../resources.ts";
import { csv } from "../sample-files.ts";
import type { Figure, Scenario } from "../scenario.ts";
import { finishUpkeep, storeDocuments, storeImages } from "../stored.ts";
import { counted, timeWays, type Ways } from "../ways.ts";

/** `size` thumbnails in one batch, a tenth as many documents, and a hundredth as many batches and tenants. */
async function storePages(system: System, tenant: TestTenant, size: number): Promise<Record<string, string>> {
  const images = await storeImages(system, tenant, size);
  const documents = await storeDocuments(system, tenant, size / 10);
  await system.sql(
    `with other_tenants as (
       insert into tenants (id, settings, secret) select id || '-' || n, settings, secret
       from tenants, generate_series(1, $3) n where id = $1)
     insert into batches (id, tenant_id, kind, phase, preset, variants, finished_at)
     select gen_random_uuid(), tenant_id, kind, phase, preset, variants, now()
     from batches, generate_series(1, $3) where id = $2`,
    [tenant.id, images.batchId, size / 100],
  );
  await finishUpkeep(system);
  const own = `/tenants/${tenant.id}`;
  return {
    overview: "/?range=7d",
    batches: `${own}/batches`,
    gallery: `${own}/batches/${images.batchId}`,
    summaries: `${own}/batches/${documents.batchId}`,
    item: `${own}/items/${images.itemId}`,
    search: "/search?text=REF-12",
    usage: "/usage",
    statement: `${own}/usage`,
    reconciliation: "/reconciliations",
  };
}

/** Checks on every frame. A locator checks ever less often, which would add to the time measured. */
async function shown(page: Page, condition: string): Promise<void> {
  await page.waitForFunction(
    `document.querySelector("h1") && !document.querySelector("[aria-label=Loading]") && ${condition}`,
  );
}

async function* atSize(system: System, browser: Browser, runs: number, size: number): AsyncGenerator<Figure> {
  const { url, adminKey } = system.info;
  const tenant = await system.tenant({ limits: { thumbnail: { perSecond: 0.01 } } });
  const paths = await storePages(system, tenant, size);
  // The conditions are evaluated from text, which the policy of the page forbids.
  const { page } = await visit(browser, `${url}/#key=${adminKey}`, { bypassCSP: true });
  await shown(page, "true");
  async function load(path: string): Promise<void> {
    await page.goto("about:blank");
    await page.goto(`${url}/#${path}`);
    await shown(page, "!document.querySelector('[role=alert]')");
  }
  const pages: Ways = Object.fromEntries(
    Object.entries(paths).map(([name, path]) => [name, () => load(path)]),
  );
  yield await timeWays(`load a page of the console, with ${counted(size, "image")} stored`, runs, pages);

  const file = join(await newFolder(), "catalogue.csv");
  await writeFile(file, csv(size / 10));
  yield await timeWays(`… submit a catalogue of ${counted(size / 10, "row")}`, runs, {
    async "to its preview"() {
      await load(`/tenants/${tenant.id}/submit`);
      await page.locator("input[type=file]").setInputFiles(file);
      await shown(page, "document.querySelector('table')");
    },
    async "on to its batch"() {
      await page.getByRole("button", { name: /^Submit \d/ }).click();
      await shown(page, "document.body.innerText.includes('items finished')");
    },
  });
  await page.context().close();
}

export const consolePages: Scenario = async function* ({ runs }) {
  const system = await newStack();
  const browser = stopLater(await launchBrowser(), (each) => each.close());
  for (const size of [100, 200_000]) yield* atSize(system, browser, runs, size);
};
