// Times the console's pages and `penstock status` on a large installation. docs/console.md has the command.
// It runs a real thumbnail and a real document, and copies their rows: once into one huge batch each, and
// the thumbnail again into many small batches.
import { execFile } from "node:child_process";
import { setPriority } from "node:os";
import { promisify } from "node:util";
import { launchBrowser, visit } from "@penstock/testkit/browser";
import { makeImage } from "@penstock/testkit/images";
import { collect, startSystem } from "@penstock/testkit/system";
import { until } from "@penstock/testkit/until";

const ITEMS = Number(process.argv[2] ?? 1_000_000);
const [DOCUMENTS, BATCHES, TENANTS, PAGE, RUNS] = [ITEMS / 10, ITEMS / 100, 1000, 10_000, 11];

const system = await startSystem();
const { url, adminKey } = system.info;

/** Filling takes minutes, and should not hold up the rest of the machine. Returns once it is in the tallies. */
async function fill(statements: string[]): Promise<void> {
  const [{ pid }] = await system.sql<{ pid: number }>("select pg_backend_pid() as pid");
  setPriority(pid, 5);
  for (const statement of statements) await system.sql(statement);
  await system.sql("select pg_terminate_backend(pg_backend_pid())").catch(() => {});
  await until(
    "the tallies",
    async () => (await system.sql("select from tally_changes limit 1")).length === 0,
    600_000,
  );
}

/** Copies of an item, numbered `n`. Of every 100, four are rejected and one has failed. */
const copies = (item: string, batchId: string, numbers: string) => `
  insert into items (id, batch_id, seq, tenant_id, kind, ref, position, row, input, lane, state, reason, attempt, image, result)
  select gen_random_uuid(), ${batchId}, n, i.tenant_id, i.kind, 'SKU-' || n, 1, n, input, lane,
    case when n % 100 = 0 then 'failed' when n % 100 > 95 then 'rejected' else 'succeeded' end,
    case when n % 100 = 0 then '{"code": "source_timeout", "message": "No answer."}'::jsonb
      when n % 100 > 95 then '{"code": "source_not_found", "message": "404."}' end,
    1, image, case when n % 100 between 1 and 95 then result end
  from items i, ${numbers} where i.id = '${item}'`;

const inPages = (item: string, count: number) =>
  Array.from({ length: Math.ceil(count / PAGE) }, (_, page) =>
    copies(
      item,
      "i.batch_id",
      `generate_series(${Math.max(2, page * PAGE + 1)}, ${Math.min(count, (page + 1) * PAGE)}) n`,
    ),
  );

async function time(name: string, work: () => Promise<unknown>): Promise<void> {
  const times = [];
  for (let run = 0; run < RUNS; run++) {
    const start = performance.now();
    await work();
    times.push(Math.round(performance.now() - start));
  }
  times.sort((a, b) => a - b);
  console.log(`| ${name} | ${times[0]} | ${times[RUNS >> 1]} | ${times.at(-1)} |`);
}

const browser = await launchBrowser();
try {
  const tenant = await system.tenant({ limits: { summary: { perSecond: 1 } } });
  const { id: upload } = await tenant.upload(await makeImage());
  const images = await tenant.wait(
    (await tenant.submit({ kind: "thumbnail", items: [{ ref: "SKU-1", upload }] })).id,
  );
  const documents = await tenant.wait(
    (await tenant.submit({ kind: "summary", items: [{ ref: "SKU-1", text: "Late." }] })).id,
  );
  const [document, image] = await collect(tenant.items.find("SKU-1"));
  await fill([
    `insert into tenants (id, settings, secret) select 'other-' || n, settings, secret
     from tenants, generate_series(2, ${TENANTS}) n where id = '${tenant.id}'`,
    ...inPages(image.id, ITEMS),
    ...inPages(document.id, DOCUMENTS),
    `select enter_in_ledger(array_agg(id)) from items where batch_id = '${documents.id}' and seq > 1 group by seq / ${PAGE}`,
    `insert into batches (id, tenant_id, kind, phase, preset, variants, finished_at)
     select gen_random_uuid(), tenant_id, kind, phase, preset, variants, now()
     from batches, generate_series(1, ${BATCHES}) where id = '${images.id}'`,
    copies(image.id, "b.id", "(select id from batches where requested = 0) b, generate_series(91, 100) n"),
    `update batches b set (requested, accepted, succeeded, rejected, failed) = (
       select count(*), count(*), count(*) filter (where state = 'succeeded'), count(*) filter (where state = 'rejected'),
         count(*) filter (where state = 'failed') from items where batch_id = b.id)`,
    "vacuum analyze",
  ]);
  // A backlog that its rate limit keeps going while the pages are timed.
  await tenant.submit({
    kind: "summary",
    items: Array.from({ length: 10_000 }, (_, n) => ({ ref: `T-${n}`, text: `Late ${n}.` })),
  });
  await until(
    "the jobs",
    async () => (await system.sql("select from outbox where batch_id is not null")).length === 0,
    600_000,
  );
  console.log(
    await system.sql(
      "select (select count(*) from items) as items, (select count(*) from batches) as batches",
    ),
  );

  const own = `/tenants/${tenant.id}`;
  const pages = {
    "overview, all tenants": "/?range=7d",
    "overview, one tenant": `${own}?range=24h`,
    batches: `${own}/batches`,
    "the largest batch": `${own}/batches/${images.id}`,
    "the same, by reason": `${own}/batches/${images.id}?state=failed&reason=source_timeout`,
    "a batch of summaries": `${own}/batches/${documents.id}`,
    "a thumbnail": `${own}/items/${image.id}`,
    "a document": `${own}/items/${document.id}`,
    "search, all tenants": "/search?text=SKU-12345",
    "search, a ref in 10,000 batches": `${own}/search?text=SKU-95`,
    "usage, all tenants": "/usage",
    "usage, one tenant": `${own}/usage`,
    reconciliation: "/reconciliations",
  };
  const { page } = await visit(browser, `${url}/#key=${adminKey}`);
  await page.getByRole("heading", { name: "Overview" }).waitFor();
  console.log("| ms | fastest | median | slowest |");
  for (const [name, path] of Object.entries(pages)) {
    // The browser says which requests the page makes. They are then timed one after another, without it.
    await page.goto("about:blank");
    const asked = new Map<string, Record<string, string>>();
    page.on(
      "request",
      (request) => request.url().includes("/v1/") && asked.set(request.url(), request.headers()),
    );
    await page.goto(`${url}/#${path}`);
    await page.locator("h1").waitFor();
    await page.getByRole("status", { name: "Loading" }).first().waitFor({ state: "detached" });
    await page.waitForTimeout(500);
    await page.removeAllListeners("request");
    await page.goto("about:blank");
    await time(`${name} (${asked.size} requests)`, async () => {
      for (const [address, headers] of asked) {
        const response = await fetch(address, { headers });
        if (!response.ok) throw new Error(`${address} answered ${response.status}`);
        await response.arrayBuffer();
      }
    });
  }
  await time("the largest batch's status", () => tenant.batches.get(images.id));
  const env = { PENSTOCK_URL: url, PENSTOCK_API_KEY: tenant.key };
  for (const args of [["status", images.id], ["--version"]]) {
    await time(`\`penstock ${args[0]}\``, async () => {
      await promisify(execFile)(process.execPath, ["apps/cli/dist/main.js", ...args], { env });
    });
  }
} finally {
  await browser.close();
  await system.stop();
}
