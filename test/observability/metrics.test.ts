import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { createClient } from "@penstock/client";
import { type Batch, Kind } from "@penstock/contracts";
import { startImageHost } from "@penstock/testkit/image-host";
import { makeImage } from "@penstock/testkit/images";
import { mockProfile } from "@penstock/testkit/mock-profile";
import { startMockProvider } from "@penstock/testkit/mock-provider";
import { type Prometheus, startPrometheus } from "@penstock/testkit/observers/prometheus";
import { sum } from "@penstock/testkit/sum";
import { collect, type System, startSystem } from "@penstock/testkit/system";
import { until } from "@penstock/testkit/until";
import { afterAll, beforeAll, expect, test } from "vitest";

const infra = (path: string) => fileURLToPath(new URL(`../../infra/${path}`, import.meta.url));
const host = await startImageHost();
const provider = await startMockProvider();
const image = await makeImage();
let system: System;
let prometheus: Prometheus;

beforeAll(async () => {
  const fast = mockProfile(provider);
  system = await startSystem({
    ownPostgres: true,
    env: {
      PENSTOCK_MAX_FAILURES: "2",
      PENSTOCK_BACKOFF_MS: "20",
      PENSTOCK_RECONCILE_CRON: "off",
      PENSTOCK_SUMMARY_SLOTS: "96",
    },
    profiles: { fast },
  });
  const targets = system.info.services.map((service) => new URL(service.opsUrl).host);
  prometheus = await startPrometheus({
    global: { scrape_interval: "1s", evaluation_interval: "1s" },
    rule_files: [infra("prometheus/rules.yml")],
    scrape_configs: [{ job_name: "penstock", static_configs: [{ targets }] }],
  });
  await until("Prometheus to see the zeros", async () => (await prometheus.query("sum(up) == 4")).length);
});
afterAll(() => Promise.all([prometheus?.stop(), system?.stop(), host.stop(), provider.close()]));

/** Every sample of every service, as its series and its value. */
async function scrape(): Promise<[string, number][]> {
  const pages = await Promise.all(
    system.info.services.map(async ({ opsUrl }) => (await fetch(`${opsUrl}/metrics`)).text()),
  );
  return [...pages.join("\n").matchAll(/^penstock_(\S+) (\S+)$/gm)].map(([, series = "", value]) => [
    series,
    Number(value),
  ]);
}

/** The sum of the series with this name and these labels; undefined if there is none. */
async function total(name: string, labels: Record<string, string> = {}): Promise<number | undefined> {
  const wanted = Object.entries(labels).map(([label, value]) => `${label}="${value}"`);
  const found = (await scrape()).filter(
    ([series]) => series.split("{")[0] === name && wanted.every((each) => series.includes(each)),
  );
  return found.length > 0 ? found.reduce((sum, [, value]) => sum + value, 0) : undefined;
}
const shows = (name: string, labels?: Record<string, string>) =>
  expect.poll(() => total(name, labels), { timeout: 20_000, interval: 100, message: name });

/** Scrapes that overlap share one query, so this also waits for any that Prometheus began before the change. */
async function changeRows(text: string, values?: unknown[]): Promise<void> {
  await system.sql(text, values);
  await scrape();
}

test("what alerts depend on is there before any work", async () => {
  for (const kind of Kind.options) {
    for (const event of ["accepted", "succeeded", "failed"])
      expect(await total(`items_${event}_total`, { kind })).toBe(0);
    expect(await total("items_rejected_total", { kind, reason: "invalid_row" })).toBe(0);
    expect(await total("items_eligible", { kind })).toBe(0);
    expect(await total("items_eligible_oldest_age_seconds", { kind })).toBe(0);
    expect(await total("workers", { kind })).toBe(1);
  }
  expect(await total("slots", { kind: "summary" })).toBe(96);
  expect(await total("reconciliation_last_finished_timestamp_seconds")).toBeDefined();
});

test("after a mixed run the counters equal the API's counts", async () => {
  provider.behave(({ text }) =>
    text.includes("refuse") ? "refusal" : text.includes("break") ? "server_error" : "cached",
  );
  const tenant = await system.tenant({ profile: "fast" });
  const urls = [
    host.serve("/good.jpg", image),
    host.serve("/same.jpg", image),
    host.serve("/flaky.jpg", (_, nth) => (nth === 1 ? { status: 503 } : image)),
    host.serve("/down.jpg", { status: 500 }),
    host.serve("/page.jpg", { page: "Sign in" }),
    `${host.url}/missing.jpg`,
    "no url",
  ];
  const texts = [
    "The mug is chipped.",
    "The mug is chipped.",
    "The lamp is late.",
    "Please refuse.",
    "Please break.",
    " ",
  ];
  const later = host.serve("/later.jpg", { hang: image });
  const submitted = [
    await tenant.submit({ kind: "thumbnail", items: urls.map((url, n) => ({ ref: `${n}`, url })) }),
    await tenant.submit({ kind: "summary", items: texts.map((text, n) => ({ ref: `${n}`, text })) }),
  ];
  const slow = await system.tenant({ limits: { thumbnail: { concurrency: 1 } } });
  const doomed = await slow.submit({
    kind: "thumbnail",
    items: ["a", "b", "c"].map((ref) => ({ ref, url: later })),
  });
  await until("a running item", async () => (await slow.batches.get(doomed.id)).counts.running);
  await slow.batches.cancel(doomed.id);

  const runs = [...submitted.map(({ id }) => ({ client: tenant, id })), { client: slow, id: doomed.id }];
  const batches = await Promise.all(runs.map(({ client, id }) => client.wait(id)));
  const items = (await Promise.all(runs.map(({ client, id }) => collect(client.batches.items(id))))).flat();
  expect(batches.map(({ counts: c }) => [c.succeeded, c.rejected, c.failed, c.cancelled])).toEqual([
    [3, 3, 1, 0],
    [3, 2, 1, 0],
    [0, 0, 0, 3],
  ]);

  for (const kind of Kind.options) {
    const counted = (event: keyof Batch["counts"]) =>
      sum(batches.filter((each) => each.kind === kind).map((each) => each.counts[event]));
    for (const event of ["accepted", "succeeded", "rejected", "failed", "cancelled"] as const) {
      await shows(`items_${event}_total`, { kind }).toBe(counted(event));
      if (kind === "thumbnail")
        await shows("variant_events_total", { variant: "card", event }).toBe(counted(event));
    }
    const attempts = items.filter((item) => item.kind === kind).map((item) => item.attempt);
    await shows("items_started_total", { kind }).toBe(sum(attempts));
    for (const event of ["retried", "retryable"])
      await shows(`items_${event}_total`, { kind }).toBe(
        sum(attempts.map((attempt) => Math.max(attempt - 1, 0))),
      );
  }
  for (const { kind, state, reason } of items)
    if (reason && state !== "cancelled")
      await shows(`items_${state}_total`, { kind, reason: reason.code }).toBe(1);

  const outputs = items.flatMap((item) => item.outputs ?? []);
  const objects = [...new Map(outputs.map((output) => [output.key, output])).values()];
  await shows("objects_created_total").toBe(objects.length);
  await shows("objects_reused_total").toBe(outputs.length - objects.length);
  await shows("objects_written_bytes_total").toBe(sum(objects.map((output) => output.bytes)));
  const card = objects.find((output) => output.variant === "card");
  await shows("objects_created_total", { variant: "card", generation: card?.generation ?? "" }).toBe(4);

  const { usage } = await tenant.usage();
  await shows("tokens_total", { profile: "fast", bucket: "input" }).toBe(usage.inputTokens);
  await shows("tokens_total", { profile: "fast", bucket: "cache_read" }).toBe(usage.cacheReadTokens);
  await shows("tokens_total", { profile: "fast", bucket: "output" }).toBe(usage.outputTokens);
  await shows("cost_usd_total").toBeCloseTo(Number(usage.costUsd), 12);
});

test("scrapes that overlap each get the gauges", async () => {
  const seen = await Promise.all(Array.from({ length: 10 }, () => total("workers")));
  expect(seen).toEqual(Array(10).fill(2));
});

test("an item is eligible if it could run now, and its age counts from when it could", async () => {
  const kind = "thumbnail";
  const tenant = await system.tenant({ limits: { thumbnail: { concurrency: 1 } } });
  const url = host.serve("/held.jpg", { hang: image });
  const { id } = await tenant.submit({ kind, items: ["a", "b", "c", "d"].map((ref) => ({ ref, url })) });
  await shows("queue_depth", { kind, state: "running" }).toBe(1);
  await shows("overflow", { kind }).toBe(1);
  await shows("slots_busy", { kind }).toBe(0);
  await shows("items_eligible", { kind }).toBe(3);
  const hoursOld = async () =>
    Math.round(((await total("items_eligible_oldest_age_seconds", { kind })) ?? Number.NaN) / 3600);
  const change = (refs: string[], set: string) =>
    changeRows(`update items set ${set} where batch_id = $1 and ref = any($2)`, [id, refs]);

  await changeRows("update batches set opened_at = now() - interval '5 h' where id = $1", [id]);
  expect(await hoursOld()).toBe(5);
  await change(["b", "c"], "state = 'retryable', dispatch = 2, next_attempt_at = now() + interval '1 h'");
  expect([await total("items_eligible", { kind }), await hoursOld()]).toEqual([1, 5]);
  await change(["d"], "state = 'blocked'");
  expect([await total("items_eligible", { kind }), await hoursOld()]).toEqual([0, 0]);
  expect(await total("queue_depth", { kind, state: "retryable" })).toBe(2);
  expect(await total("queue_depth", { kind, state: "blocked" })).toBe(1);
  await change(["d"], "state = 'pending', dispatch = 2, updated_at = now() - interval '1 h'");
  expect([await total("items_eligible", { kind }), await hoursOld()]).toEqual([1, 1]);
  await change(["c"], "next_attempt_at = now() - interval '2 h'");
  expect([await total("items_eligible", { kind }), await hoursOld()]).toEqual([2, 2]);

  await tenant.batches.cancel(id);
  await shows("queue_depth").toBe(0);
});

test("drift and the time are those of the last reconciliation that finished", async () => {
  await changeRows(`
    insert into reconciliations (id, status, trigger, dry_run, deep, prune, rebuild, finished_at, counts) values
      ('f0000000-0000-7000-8000-000000000001', 'finished', 'request', false, false, false, false, to_timestamp(1000), '{"remaining": 9}'),
      ('f0000000-0000-7000-8000-000000000002', 'finished', 'request', false, false, false, false, to_timestamp(2000), '{"remaining": 3}'),
      ('f0000000-0000-7000-8000-000000000003', 'failed', 'request', false, false, false, false, to_timestamp(3000), '{"remaining": 0}')`);
  expect(await total("drift")).toBe(3);
  expect(await total("reconciliation_last_finished_timestamp_seconds")).toBe(2000);
});

test("a blocked profile is reported until it works again, and Prometheus raises it", async () => {
  provider.set({ quotaSpent: true });
  const tenant = await system.tenant({ profile: "fast" });
  await tenant.submit({ kind: "summary", items: [{ ref: "a", text: "Where is my teapot?" }] });
  await shows("profile_blocked", { profile: "fast", reason: "provider_quota" }).toBe(1);
  await shows("profile_blocked_tenants", { profile: "fast", reason: "provider_quota" }).toBe(1);
  await until(
    "the alert",
    async () => (await prometheus.query('ALERTS{alertname="PenstockProviderBlocked"}')).length,
  );
  provider.set({ quotaSpent: false });
  await shows("profile_blocked").toBeUndefined();
});

test("every query of the dashboard, and every series that the rules read, has data in Prometheus", async () => {
  // A rate needs two samples of a series.
  const tenant = await system.tenant();
  const url = host.serve("/down-again.jpg", { status: 500 });
  await tenant.wait((await tenant.submit({ kind: "thumbnail", items: [{ ref: "a", url }] })).id);

  const { panels } = JSON.parse(await readFile(infra("grafana/dashboards/penstock.json"), "utf8"));
  const queries = panels
    .flatMap((panel: { targets?: { expr: string }[] }) => panel.targets ?? [])
    .map(({ expr }: { expr: string }) => expr.replaceAll("$__rate_interval", "10m"));
  const read = (await readFile(infra("prometheus/rules.yml"), "utf8")).match(/\bpenstock_\w+\b(?!:)/g) ?? [];
  expect(Math.min(queries.length, read.length)).toBeGreaterThan(10);
  for (const query of [...queries, ...read.map((name) => `last_over_time(${name}[10m])`)])
    await until(
      query,
      async () => (await prometheus.query(query)).some(({ value }) => Number.isFinite(Number(value[1]))),
      10_000,
    );
});

test("there are as many series with 1,000 tenants as with one", { timeout: 300_000 }, async () => {
  const url = host.serve("/tiny.jpg", await makeImage({ width: 8, height: 8 }));
  async function visit(n: number) {
    const { id } = await system.admin.tenants.create({ id: `shop-${n}` });
    const shop = createClient({ url: system.info.url, key: system.info.adminKey, tenant: id });
    await shop.presets.put("default", {
      variants: { [`own-${n}`]: { widths: [8], formats: ["jpeg"], quality: 1 + (n % 100) } },
    });
    await shop.submit({ kind: "thumbnail", items: [{ ref: `sku-${n}`, url }] });
  }
  const series = async (visits: number) => {
    const finished =
      "select succeeded from batches where tenant_id like 'shop-%' and finished_at is not null";
    await until("every batch", async () => (await system.sql(finished)).length === visits, 240_000);
    expect(await system.sql(finished)).toEqual(Array(visits).fill({ succeeded: 1 }));
    await shows("variant_events_total", { variant: "custom", event: "succeeded" }).toBe(visits);
    return (await scrape()).map(([name]) => name).sort();
  };
  await visit(0);
  const withOne = await series(1);
  let next = 1;
  await Promise.all(
    Array.from({ length: 20 }, async () => {
      while (next < 1000) await visit(next++);
    }),
  );
  expect(await series(1000)).toEqual(withOne);
});

test("while Postgres is away its gauges are absent, not stale", async () => {
  // A lock stands for any way of not answering, and ends of itself.
  const locked = system.sql("begin; lock table reconciliations; select pg_sleep(7); commit");
  await shows("items_eligible").toBeUndefined();
  await locked;
  await shows("items_eligible").toBe(0);

  process.kill(system.info.servers.find((server) => server.name === "postgres")?.pid as number, "SIGINT");
  await shows("items_eligible").toBeUndefined();
  expect(await total("items_succeeded_total")).toBeGreaterThan(0);
  await shows("items_eligible").toBe(0);
});
