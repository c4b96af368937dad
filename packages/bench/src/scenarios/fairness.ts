import type { Kind } from "@penstock/contracts";
import { makeImage } from "@penstock/testkit/images";
import { type TestTenant, UNLIMITED } from "@penstock/testkit/system";
import { until } from "@penstock/testkit/until";
import { distinct } from "../corpus.ts";
import { BILLED, exportOf, newProvider, newTexts } from "../documents.ts";
import { interleaved } from "../measure.ts";
import { newImageHost, newStack, stoppingAfter } from "../resources.ts";
import { perSecond, type Scenario, under } from "../scenario.ts";
import { catalogueOf, timeImport } from "../timed-work.ts";

const HEALTHY_IMAGES = 200;
const HANGING_TENANTS = 20;
/** With these, each tenant has all of its default concurrency waiting on sockets. */
const HANGING_HOSTS = 4;
const BACKLOG = 100_000;

let served = 0;

/** URLs that no earlier batch has had, spread over `hosts`. */
const newUrls = (hosts: { url: string }[], count: number): string[] =>
  Array.from({ length: count }, (_, n) => `${hosts[n % hosts.length]?.url}/${served++}`);

export const hangingHosts: Scenario = async function* ({ runs }) {
  const system = await newStack();
  const [healthy, image] = await Promise.all([newImageHost(), makeImage()]);
  healthy.fallback(({ path }) => distinct(image, path));
  const hanging = await Promise.all(Array.from({ length: HANGING_HOSTS }, newImageHost));
  for (const host of hanging) host.fallback({ hang: image });
  const stuck = await Promise.all(Array.from({ length: HANGING_TENANTS }, () => system.tenant()));

  const alone = async (): Promise<number> =>
    (
      await timeImport(
        await system.tenant(UNLIMITED),
        "thumbnail",
        catalogueOf(newUrls([healthy], HEALTHY_IMAGES)),
      )
    ).time;
  async function beside(): Promise<number> {
    const batches: [TestTenant, string][] = [];
    for (const tenant of stuck) {
      const { id } = await tenant.import(catalogueOf(newUrls(hanging, 200)), { kind: "thumbnail" });
      batches.push([tenant, id]);
    }
    const time = await alone();
    await Promise.all(batches.map(async ([tenant, id]) => tenant.wait((await tenant.batches.cancel(id)).id)));
    return time;
  }

  await alone();
  const times = await interleaved(runs, { alone, beside });
  const ratio = times.beside / times.alone;
  yield {
    what: "a healthy tenant's 200 small images beside 20 tenants whose hosts hang, and alone",
    measured: `${ratio.toFixed(2)}x the time (${perSecond(HEALTHY_IMAGES, times.beside)} and ${perSecond(HEALTHY_IMAGES, times.alone)})`,
    target: "≤ 1.5x",
    met: ratio <= 1.5,
  };
};

export const ownBacklog: Scenario = async function* () {
  const { profiles } = await newProvider({ latencyMs: 200 });
  const [host, image] = await Promise.all([newImageHost(), makeImage()]);
  host.fallback(({ path }) => distinct(image, path));
  const files: Record<Kind, (count: number) => string> = {
    thumbnail: (count) => catalogueOf(newUrls([host], count)),
    summary: (count) => exportOf(newTexts(count)),
  };

  for (const kind of ["thumbnail", "summary"] as const) {
    yield* await stoppingAfter(async () => {
      const system = await newStack({ profiles });
      const tenant = await system.tenant({ ...BILLED, limits: {} });
      const one = async (): Promise<number> => (await timeImport(tenant, kind, files[kind](1))).time;
      const untilSent = (): Promise<boolean> =>
        until(
          "the outbox to empty",
          async () => (await system.sql("select from outbox limit 1")).length === 0,
        );
      await one();

      await tenant.import(files[kind](BACKLOG), { kind });
      const whileSending = await one();
      await untilSent();
      const queued = Math.max(await one(), await one(), await one());
      await system.redis.flushall();
      await until("the refill to begin", () => system.redis.exists(`penstock:${kind}.${tenant.id}:wait`));
      const refilled = await one();
      return [
        under(`one ${kind} behind 100,000 of its tenant's, slowest of 3`, queued, 2, " s"),
        under("… while those are still being enqueued", whileSending, 2, " s"),
        under("… while Redis is refilled after a flush", refilled, 2, " s"),
      ];
    });
  }
};
