import { execFile } from "node:child_process";
import { cp } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { createClient } from "@penstock/client";
import { startImageHost } from "@penstock/testkit/image-host";
import { makeImage } from "@penstock/testkit/images";
import { collect, startSystem } from "@penstock/testkit/system";
import { until } from "@penstock/testkit/until";
import { expect, onTestFinished, test } from "vitest";

async function start(options) {
  const system = await startSystem(options);
  onTestFinished(system.stop, 60_000);
  return system;
}

test("a backup taken in mid-batch goes on in a new stack, with the same keys, URLs and bill", async () => {
  const host = await startImageHost();
  onTestFinished(host.stop);
  const old = await start();
  const tenant = await old.tenant({ limits: { thumbnail: { concurrency: 1 } } });
  const tickets = await tenant.submit({ kind: "summary", items: [{ ref: "T", text: "My parcel is late." }] });
  const items = [
    { ref: "done", upload: (await tenant.upload(await makeImage({ seed: 1 }))).id },
    { ref: "running", url: host.serve("/2.jpg", { hang: await makeImage({ seed: 2 }) }) },
    { ref: "waiting", url: host.serve("/3.jpg", await makeImage({ seed: 3 })) },
  ];
  const { id } = await tenant.submit({ kind: "thumbnail", items });
  await tenant.wait(tickets.id);
  await until("the second image to start", () => host.requests.length > 0);

  const [{ bin }] = await old.sql("select setting as bin from pg_config where name = 'BINDIR'");
  const run = (program, ...args) => promisify(execFile)(join(bin, program), args);
  const dump = join(old.dataDir, "penstock.dump");
  await run("pg_dump", "--format=custom", `--file=${dump}`, old.info.databaseUrl);
  const restored = await start({ ownPostgres: true });
  await cp(join(old.dataDir, "objects"), join(restored.dataDir, "objects"), { recursive: true });
  host.release();
  // Restored in place, it would deadlock with the services, which a local stack always runs.
  const server = restored.info.databaseUrl.replace(/\/postgres$/, "");
  await run("psql", `${server}/template1`, "-c", "create database restored");
  await run("pg_restore", "--no-owner", "--single-transaction", `--dbname=${server}/restored`, dump);
  const swap = ["drop database postgres with (force)", "alter database restored rename to postgres"];
  await run("psql", `${server}/template1`, ...swap.flatMap((statement) => ["-c", statement]));
  await restored.redis.flushall();

  const again = createClient({ url: restored.info.url, key: tenant.key });
  const keysOf = async (client) => {
    expect(await client.wait(id)).toMatchObject({ status: "succeeded" });
    return (await collect(client.batches.items(id))).flatMap((item) => item.outputs.map(({ key }) => key));
  };
  const keys = await keysOf(again);
  expect(keys).toHaveLength(30);
  expect(keys).toEqual(await keysOf(tenant));
  for (const key of keys) expect(await again.download(key)).toEqual(await tenant.download(key));
  expect(await again.usage()).toMatchObject({ ...(await tenant.usage()), documents: 1 });
}, 120_000);
