import { ok } from "node:assert/strict";
import type { Client } from "@penstock/client";
import { until } from "@penstock/testkit/until";
import type { Fault, Scene } from "../fault.ts";

const HANGING_TENANTS = 20;
/** Together they are twice the slots of both workers. */
const HANGING_EACH = 6;
/** It would take its tenant minutes, so it is cancelled in the end. */
const BACKLOG = 5000;
const LIMITS = { thumbnail: { perSecond: 20, concurrency: 8 } };

async function submitCopies(
  { load }: Scene,
  tenant: string,
  count: number,
  mayBeCancelled: boolean,
): Promise<string> {
  const { request, fates } = await load.subjects.healthy("thumbnail");
  const subjects = Array.from({ length: count }, (_, index) => ({
    request: { ...request, ref: `${request.ref}-${index}` },
    fates: mayBeCancelled ? [...fates, "cancelled" as const] : fates,
  }));
  return load.submit(tenant, "thumbnail", subjects);
}

async function untilSucceeded(client: Client, batchId: string): Promise<void> {
  const succeeded = async (): Promise<boolean> => (await client.batches.get(batchId)).status === "succeeded";
  await until("a batch to succeed", succeeded);
}

export const LOAD_FAULTS: Fault[] = [
  {
    name: "twenty tenants whose hosts hang, beside a healthy one",
    async strike({ load }) {
      let asked = 0;
      let release = (): void => {};
      const released = new Promise<void>((resolve) => {
        release = resolve;
      });
      const hang = (): Promise<void> => {
        asked++;
        return released;
      };
      const healthy = await load.addTenant("healthy");
      const tenants = Array.from({ length: HANGING_TENANTS }, (_, n) => `hanging-${n}`);
      const subjects = await Promise.all(
        tenants.map(async (tenant) => {
          await load.addTenant(tenant);
          return Promise.all(
            Array.from({ length: HANGING_EACH }, () => load.subjects.healthy("thumbnail", hang)),
          );
        }),
      );
      await Promise.all(tenants.map((tenant, n) => load.submit(tenant, "thumbnail", subjects[n] ?? [])));
      await until("every image to be asked for", () => asked >= HANGING_TENANTS * HANGING_EACH);
      await untilSucceeded(healthy, await load.submitHealthy("healthy", "thumbnail", 24));
      release();
    },
  },
  {
    name: "small batches behind their tenant's backlog, through a flush of Redis",
    async strike(scene) {
      const { load, redis, sql, dice } = scene;
      const busy = await load.addTenant("busy", { limits: LIMITS });
      const backlog = await submitCopies(scene, "busy", BACKLOG, true);
      const small: string[] = [];
      for (let n = 0; n < 6; n++) small.push(await submitCopies(scene, "busy", dice.between(1, 20), false));
      await redis.client.flushall();
      for (const batchId of small) await untilSucceeded(busy, batchId);

      const [starts] = await sql<{ small: number; large: number }>(
        `select count(*) filter (where batch_id <> $1)::int as small, count(*) filter (where batch_id = $1)::int as large
        from items where tenant_id = 'busy' and attempt > 0`,
        [backlog],
      );
      // The small batches reach the refilled queue first, and have a window of the rate to themselves.
      const headStart = LIMITS.thumbnail.perSecond;
      ok(
        starts && starts.large >= starts.small - headStart,
        `the backlog fell behind: ${JSON.stringify(starts)}`,
      );
      await busy.batches.cancel(backlog);
    },
  },
  {
    name: "SIGKILL of ingest while it cancels a backlog",
    async strike(scene) {
      const { load, postgres, services, dice } = scene;
      const fickle = await load.addTenant("fickle", { limits: LIMITS });
      const backlog = await submitCopies(scene, "fickle", BACKLOG, true);
      const behind = await submitCopies(scene, "fickle", 101, false);
      // Each page of a cancel is a statement, and the one after the last finds nothing left.
      let pagesLeft = dice.between(3, BACKLOG / 1000 + 1);
      const reached = new Promise<void>((resolve) =>
        postgres.proxy.watch(
          (chunk) => chunk.includes("cancelling = true") && --pagesLeft === 0 && resolve(),
        ),
      );
      const cancelling = fickle.batches.cancel(backlog).catch(() => {});
      await reached;
      const ingest = services.named("ingest");
      await ingest.kill();
      await Promise.all([ingest.start(), cancelling]);
      await fickle.batches.cancel(backlog);
      await untilSucceeded(fickle, behind);
    },
  },
];
