import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { type ClientOptions, createClient } from "@penstock/client";
import { SERVICES } from "@penstock/contracts";
import { createDatabase } from "@penstock/testkit/database";
import { type ImageHost, startImageHost } from "@penstock/testkit/image-host";
import { makeImage, readImage } from "@penstock/testkit/images";
import { mockProfile } from "@penstock/testkit/mock-profile";
import { type MockProvider, startMockProvider } from "@penstock/testkit/mock-provider";
import { startRedis, type TestServer } from "@penstock/testkit/servers";
import { collect } from "@penstock/testkit/system";
import { until } from "@penstock/testkit/until";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startBalancer } from "./balancer.ts";
import { COMPOSE_SECRETS, composeConfig } from "./manifests.ts";
import { assembleServices, type Replica, readiness, type Services } from "./service-folders.ts";

const REPLICAS = { ingest: 2, "thumbnail-worker": 3, "summary-worker": 3, reconciler: 2 };
const BATCH_SIZE = 9;
/** Long enough that a worker has items in hand whenever it is told to stop. */
const LATENCY_MS = 300;

let databaseUrl: string, redis: TestServer, host: ImageHost, provider: MockProvider;
let balancer: Awaited<ReturnType<typeof startBalancer>>, admin: ClientOptions;
let services: Services, replicas: Replica[], start: (name: string) => Promise<Replica>;

beforeAll(async () => {
  [databaseUrl, redis, host, provider, balancer, services] = await Promise.all([
    createDatabase({ empty: true }),
    startRedis(),
    startImageHost(),
    startMockProvider({ apiKey: "provider-key", latencyMs: LATENCY_MS }),
    startBalancer(),
    assembleServices(),
  ]);
  const profiles = join(services.folder("summary-worker"), "profiles.json");
  const model = { ...mockProfile(provider), apiKeyEnv: "OPENAI_API_KEY" };
  await writeFile(profiles, JSON.stringify({ model }));

  // Each service gets the variables that Compose gives it and no others, with this machine's addresses.
  const compose = await composeConfig({
    ...COMPOSE_SECRETS,
    PENSTOCK_ALLOW_SOURCES: "127.0.0.1/32",
    OPENAI_API_KEY: "provider-key",
  });
  const here = {
    PENSTOCK_STORAGE_URL: pathToFileURL(join(services.folder("ingest"), "objects")).href,
    DATABASE_URL: databaseUrl,
    REDIS_URL: redis.url,
    PENSTOCK_PROFILES: profiles,
    OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: "",
  };
  const envOf = (name) =>
    Object.fromEntries(
      Object.entries(compose.services[name].environment).map(([key, value]) => [key, here[key] ?? value]),
    );
  start = async (name) => {
    const replica = await services.start(name, envOf(name));
    await until(`${name} to be ready`, async () => (await readiness(replica)).ready);
    if (replica.url) balancer.add(replica.url);
    return replica;
  };

  await services.exec("ingest", compose.services.migrate.command, envOf("migrate"));
  replicas = await Promise.all(SERVICES.flatMap((name) => Array(REPLICAS[name]).fill(name)).map(start));
  admin = { url: balancer.url, key: COMPOSE_SECRETS.PENSTOCK_ADMIN_KEY };
});

afterAll(async () => {
  await services?.remove();
  await Promise.all([...[redis, host, balancer].map((each) => each?.stop()), provider?.close()]);
});

test("only the thumbnail worker's folder can load sharp and the HEIC decoder", async () => {
  const script = 'await import("sharp"); await import("libheif-js/libheif-wasm/libheif-bundle.mjs")';
  const load = (name) => services.exec(name, ["node", "--input-type=module", "--eval", script]);
  await load("thumbnail-worker");
  for (const name of ["ingest", "summary-worker", "reconciler"]) {
    await expect(load(name)).rejects.toThrow("Cannot find package 'sharp'");
  }
});

test("ingest serves the console from its own folder", async () => {
  const page = await (await fetch(balancer.url)).text();
  const script = await fetch(new URL(/<script[^>]* src="([^"]+)"/.exec(page)[1], balancer.url));
  expect(script.headers.get("content-type")).toContain("javascript");
});

/** Four users who submit, wait and read, over and over. The first failed call ends them all. */
function startLoad(client) {
  let serial = 0;
  const refs = () => Array.from({ length: BATCH_SIZE }, () => `ref-${++serial}`);
  const text = (ref) => `Order ${ref} arrived with a cracked lid. Please send another.`;
  host.fallback(async ({ path }) => ({ delayMs: LATENCY_MS, answer: await makeImage({ seed: path }) }));
  const submitters = [
    () =>
      client.submit({ kind: "thumbnail", items: refs().map((ref) => ({ ref, url: `${host.url}/${ref}` })) }),
    async () => {
      const upload = async (ref) => ({
        ref,
        upload: (await client.upload(await makeImage({ seed: ref }))).id,
      });
      return client.submit({ kind: "thumbnail", items: await Promise.all(refs().map(upload)) });
    },
    () => client.submit({ kind: "summary", items: refs().map((ref) => ({ ref, text: text(ref) })) }),
    () => {
      const rows = refs().map((ref) => `${ref},${text(ref)}\n`);
      return client.import(`id,text\n${rows.join("")}`, { kind: "summary", filename: "tickets.csv" });
    },
  ];

  const items = [];
  let running = true;
  let failure: unknown;
  const rounds = submitters.map(() => 0);
  const users = submitters.map(async (submit, user) => {
    try {
      for (; running; rounds[user]++) {
        const batch = await client.wait((await submit()).id);
        const found = await collect(client.batches.items(batch.id));
        expect(found.map(({ state, reason }) => reason ?? state)).toEqual(
          Array(BATCH_SIZE).fill("succeeded"),
        );
        const output = found[0].outputs?.[0];
        if (output) expect(await readImage(await client.download(output.key))).toMatchObject({ width: 64 });
        items.push(...found);
      }
    } catch (error) {
      failure ??= error;
      running = false;
    }
  });
  return {
    /** Resolves once every user has seen one more batch through. */
    async progress() {
      const before = [...rounds];
      await until("more batches", () => failure || rounds.every((count, user) => count > before[user]));
      if (failure) throw failure;
    },
    async stop() {
      running = false;
      await Promise.all(users);
      if (failure) throw failure;
      return { items, submitted: serial };
    },
  };
}

test("a rolling restart of every service under load loses no item and fails no client call", async () => {
  const operator = createClient(admin);
  await operator.tenants.create({ id: "shop", profile: "model" });
  const client = createClient({ url: balancer.url, key: (await operator.keys.create("shop")).key });
  await client.presets.put("default", { variants: { card: { widths: [64, 128], formats: ["webp"] } } });
  const load = startLoad(client);
  await load.progress();

  // The second ingest goes last, and is stopped without a word to the balancer.
  const [unannounced] = replicas.splice(1, 1);
  // As in an upgrade: all services at once, and each replica by replica.
  const rollOut = async (name) => {
    for (const old of replicas.filter((replica) => replica.name === name)) {
      await start(name);
      if (old.url) {
        await balancer.remove(old.url);
        // As a pod's pause before it stops: by this answer it has read every request sent before.
        await createClient({ ...admin, url: old.url }).me();
      }
      expect(await old.stop(), old.log).toBe(0);
      await load.progress();
    }
  };
  await Promise.all(SERVICES.map(rollOut));
  expect(balancer.statuses.filter((status) => status >= 500)).toEqual([]);

  await start("ingest");
  expect(await unannounced.stop(), unannounced.log).toBe(0);
  await until("a request to the dead replica", () => balancer.statuses.includes(502));
  await balancer.remove(unannounced.url);
  await load.progress();

  const { items, submitted } = await load.stop();
  expect(new Set(items.map(({ ref }) => ref)).size).toBe(submitted);
  expect(await collect(client.batches.list())).toHaveLength(submitted / BATCH_SIZE);

  const documents = items.filter(({ summary }) => summary).map(({ ref }) => ref);
  const entries = await collect(client.ledger.list());
  expect(entries.map(({ ref }) => ref).sort()).toEqual(documents.sort());
  expect(provider.bill).toHaveLength(documents.length);
  expect(await collect(operator.calls.list({ outcome: "unknown" }))).toEqual([]);

  const { id } = await operator.reconciliations.start({ dryRun: true, deep: true });
  const report = await operator.reconciliations.wait(id);
  expect(report).toMatchObject({ status: "finished", counts: { remaining: 0 } });
  expect(report.counts.expected).toBeGreaterThanOrEqual(2 * (submitted - documents.length));
}, 240_000);
