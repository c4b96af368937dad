import { startImageHost } from "@penstock/testkit/image-host";
import { makeImage } from "@penstock/testkit/images";
import { startSystem } from "@penstock/testkit/system";
import { until } from "@penstock/testkit/until";
import { test } from "vitest";

// The rounds restart what they kill, and always leave a second worker. Here only the local stack can help.

const IMAGES = 40;

function kill(name, { info }) {
  process.kill([...info.services, ...info.servers].find((part) => part.name === name).pid, "SIGKILL");
}

test.concurrent.for([
  ["its only worker is killed", (system) => kill("thumbnail-worker", system)],
  ["Redis is flushed", (system) => system.redis.flushall()],
  [
    "Postgres and Redis are killed",
    (system) => ["postgres", "redis"].map((name) => kill(name, system)),
    { ownPostgres: true },
  ],
])(
  "the local stack completes a batch within 30 s after %s",
  { timeout: 120_000 },
  async ([, strike, options], context) => {
    const host = await startImageHost();
    context.onTestFinished(host.stop);
    const system = await startSystem({ workers: 1, ...options });
    context.onTestFinished(system.stop, 60_000);
    const tenant = await system.tenant({ limits: { thumbnail: { concurrency: 8 } } });
    const items = await Promise.all(
      Array.from({ length: IMAGES }, async (_, seed) => ({
        ref: `ref-${seed}`,
        url: host.serve(`/${seed}.jpg`, { hang: await makeImage({ seed }) }),
      })),
    );
    const { id } = await tenant.submit({ kind: "thumbnail", items });
    await until("attempts to start", () => host.requests.length === 8);

    await strike(system);
    host.release();

    const { counts } = await tenant.wait(id, { signal: AbortSignal.timeout(30_000) });
    context.expect(counts).toMatchObject({ requested: IMAGES, succeeded: IMAGES });
  },
);
