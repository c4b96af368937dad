import type { ImageHost } from "@penstock/testkit/image-host";
import { makeImage } from "@penstock/testkit/images";
import type { BillRecord, MockProviderOptions } from "@penstock/testkit/mock-provider";
import { sum } from "@penstock/testkit/sum";
import { type System, UNLIMITED } from "@penstock/testkit/system";
import { until } from "@penstock/testkit/until";
import { distinct, loadSets } from "../corpus.ts";
import { newProvider, timeDocuments } from "../documents.ts";
import { median } from "../measure.ts";
import { newImageHost, newStack, stoppingAfter } from "../resources.ts";
import { type Figure, type Scenario, under } from "../scenario.ts";
import { catalogueOf, timeImport } from "../timed-work.ts";

const urls = (base: string, count: number): string[] =>
  Array.from({ length: count }, (_, n) => `${base}/${n}`);

async function* rateFigures(system: System, base: string): AsyncGenerator<Figure> {
  const tenant = await system.tenant({ limits: { thumbnail: { perSecond: 20 } } });
  const { batchId } = await timeImport(tenant, "thumbnail", catalogueOf(urls(base, 600)));
  const rows = await system.sql<{ at: Date }>(
    "select at from transitions t join items i on i.id = item_id where batch_id = $1 and t.state = 'running' order by at",
    [batchId],
  );
  const starts = rows.map((row) => row.at.getTime());
  const [first = 0] = starts;
  const within = (from: number, ms: number): number =>
    starts.filter((at) => at >= from && at <= from + ms).length;
  // The first burst is left out: it flatters the rate.
  const rate = within(first + 250, 25_000) / 25;
  const most = Math.max(...starts.map((at) => within(at, 10_000)));
  yield {
    what: "a tenant limited to 20 a second",
    measured: `${rate}/s, at most ${most} in 10 s`,
    target: "≥ 19/s, ≤ 220",
    met: rate >= 19 && most <= 220,
  };
}

/** Times one image from `small` for each of ten tenants, while another tenant has 100,000 queued from `busy`. */
async function timesBeside(system: System, busy: ImageHost, small: ImageHost): Promise<number[]> {
  const large = await system.tenant(UNLIMITED);
  busy.requests.length = 0;
  const { id } = await large.import(catalogueOf(urls(busy.url, 100_000)), { kind: "thumbnail" });
  await until("the large tenant to start", () => busy.requests.length > 0);
  const times: number[] = [];
  for (let n = 0; n < 10; n++)
    times.push((await timeImport(await system.tenant(), "thumbnail", catalogueOf(urls(small.url, 1)))).time);
  await large.wait((await large.batches.cancel(id)).id);
  return times;
}

export const tenantLimits: Scenario = async function* ({ corpus }) {
  const system = await newStack({ workers: 2 });
  const [host, hanging, tiny] = await Promise.all([newImageHost(), newImageHost(), makeImage()]);
  host.fallback(({ path }) => distinct(tiny, path));
  hanging.fallback({ hang: tiny });
  yield* rateFigures(system, host.url);

  for (const [beside, busy] of [
    ["100,000 queued", host],
    ["a host that hangs", hanging],
  ] as const) {
    const slowest = Math.max(...(await timesBeside(system, busy, host)));
    yield under(`one tiny image beside ${beside}, slowest of 10`, slowest, 2, " s");
  }

  const photo = (await loadSets(corpus))[0]?.images.at(-1) ?? tiny;
  host.fallback(({ path }) => distinct(photo, path));
  const times = await timesBeside(system, host, host);
  yield {
    what: "one photo beside 100,000 queued photos, median and slowest of 10",
    measured: `${median(times).toFixed(2)} s and ${Math.max(...times).toFixed(2)} s`,
  };
};

async function* providerLimit(
  what: string,
  mock: MockProviderOptions,
  profile: object,
  cost: (record: BillRecord) => number,
): AsyncIterable<Figure> {
  const perMinute = mock.requestsPerMinute ?? mock.tokensPerMinute ?? 0;
  const { bill, profiles } = await newProvider({ ...mock, burstSeconds: 1, latencyMs: 200 }, profile);
  await stoppingAfter(async () => timeDocuments(await newStack({ profiles, workers: 2 }), 1000));
  const served = bill.filter((record) => record.status === 200);
  const minutes = ((served.at(-1)?.at ?? 0) - (served[0]?.at ?? 0)) / 60_000;
  const used = (100 * sum(served.slice(1).map(cost))) / minutes / perMinute;
  const refused = 100 * (1 - served.length / bill.length);
  yield {
    what,
    measured: `${used.toFixed(1)}% used, ${refused.toFixed(1)}% answered 429`,
    target: "≥ 95%, < 1%",
    met: used >= 95 && refused < 1,
  };
}

export const providerLimits: Scenario = async function* () {
  const limits = [
    ["requests", { requestsPerMinute: 3000 }, () => 1],
    ["tokens", { tokensPerMinute: 900_000 }, (record: BillRecord) => record.limitTokens],
  ] as const;
  for (const [name, limit, cost] of limits) {
    yield* providerLimit(
      `a provider's limit on ${name}, configured`,
      { ...limit, limitHeaders: false },
      limit,
      cost,
    );
    yield* providerLimit(`a provider's limit on ${name}, only in its headers`, limit, {}, cost);
  }
};
