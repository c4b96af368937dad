import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createServer } from "node:tls";
import { createClient } from "@penstock/client";
import { SERVICES } from "@penstock/contracts";
import { makeImage } from "@penstock/testkit/images";
import { startS3, type TestS3 } from "@penstock/testkit/s3-server";
import { until } from "@penstock/testkit/until";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { type Chart, containerOf, renderChart } from "./manifests.ts";
import { assembleServices, readiness, type Services } from "./service-folders.ts";
import { startTlsServers } from "./tls-servers.ts";

const ADMIN_KEY = "admin-key-for-tests";

let servers: Awaited<ReturnType<typeof startTlsServers>>, s3: TestS3, services: Services, chart: Chart;
let secret: Record<string, string>, mounted: Record<string, string>;

beforeAll(async () => {
  [servers, s3, services] = await Promise.all([startTlsServers(), startS3(), assembleServices()]);
  chart = await renderChart({ caSecret: "ca", env: { AWS_ENDPOINT_URL: s3.env.AWS_ENDPOINT_URL } });
  secret = {
    ...s3.env,
    DATABASE_URL: `${servers.databaseUrl}?sslmode=verify-full`,
    REDIS_URL: servers.redisUrl,
    PENSTOCK_ADMIN_KEY: ADMIN_KEY,
  };
  const profiles = join(services.folder("summary-worker"), "profiles.json");
  await writeFile(profiles, chart["ConfigMap/shop-summary-worker"].data["profiles.json"]);
  mounted = { "/etc/penstock/ca/ca.crt": servers.ca, "/etc/penstock/profiles/profiles.json": profiles };
  await migrate();
});

afterAll(async () => {
  await services?.remove();
  await Promise.all([servers?.stop(), s3?.stop()]);
});

/** The variables that Kubernetes would give the container. */
function envOf(workload) {
  return Object.fromEntries(
    containerOf(chart[workload]).env.map(({ name, value, valueFrom }) => [
      name,
      valueFrom ? secret[valueFrom.secretKeyRef.key] : (mounted[value] ?? value),
    ]),
  );
}

function migrate(changes = {}) {
  const { command } = containerOf(chart["Job/shop-migrate"]);
  return services.exec("ingest", command, { ...envOf("Job/shop-migrate"), ...changes });
}

const start = (name, changes = {}) =>
  services.start(name, { ...envOf(`Deployment/shop-${name}`), ...changes });

test("set up by the chart, both pipelines work with Postgres and Redis behind a private authority", async () => {
  const replicas = await Promise.all(SERVICES.map((name) => start(name)));
  const client = createClient({ url: replicas[0].url, key: ADMIN_KEY, tenant: "shop" });
  await createClient({ url: replicas[0].url, key: ADMIN_KEY }).tenants.create({ id: "shop" });
  const upload = await client.upload(await makeImage());
  for (const request of [
    { kind: "thumbnail", items: [{ ref: "mug", upload: upload.id }] },
    { kind: "summary", items: [{ ref: "ticket", text: "The mug arrived broken. Please send another." }] },
  ]) {
    expect(await client.wait((await client.submit(request)).id)).toMatchObject({ status: "succeeded" });
  }
  expect(await Promise.all(replicas.map((replica) => replica.stop()))).toEqual([0, 0, 0, 0]);
});

test("Postgres is refused if its authority is unknown or its certificate names another host", async () => {
  await expect(migrate({ NODE_EXTRA_CA_CERTS: undefined })).rejects.toThrow(
    /Could not migrate: .*certificate/,
  );
  const byAddress = secret.DATABASE_URL.replace("@localhost:", "@127.0.0.1:");
  await expect(migrate({ DATABASE_URL: byAddress })).rejects.toThrow("does not match certificate");
});

test("a worker that cannot trust Redis is not ready, and says why", async () => {
  const worker = await start("summary-worker", {
    NODE_EXTRA_CA_CERTS: undefined,
    DATABASE_URL: `${secret.DATABASE_URL}&sslrootcert=${servers.ca}`,
  });
  await until("a complaint", () => /certificate/.test(worker.log));
  expect(await readiness(worker)).toEqual({ ready: false, checks: { postgres: true, redis: false } });
});

test("Redis is told the name that it is called by, as hosted servers require", async () => {
  const names = [];
  const SNICallback = (name, done) => {
    names.push(name);
    done(new Error("no such database"));
  };
  const server = createServer({ SNICallback });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const worker = await start("summary-worker", { REDIS_URL: `rediss://localhost:${server.address().port}` });
  await until("a handshake", () => worker.log.includes("cannot connect to Redis"));
  expect(names[0]).toBe("localhost");
  await worker.stop();
});
