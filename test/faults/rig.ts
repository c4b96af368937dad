import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { freePort, LOOPBACK } from "@penstock/local-stack/servers";
import { migrate } from "@penstock/postgres";
import { createDatabase, hasSharedPostgres } from "@penstock/testkit/database";
import { type FaultProxy, startFaultProxy } from "@penstock/testkit/fault-proxy";
import { type ImageHost, startImageHost } from "@penstock/testkit/image-host";
import { type MockProvider, startMockProvider } from "@penstock/testkit/mock-provider";
import { startPostgres, startRedis, type TestServer } from "@penstock/testkit/servers";
import { startReplica } from "@penstock/testkit/topologies/redis-replica";
import { Redis } from "ioredis";
import pg from "pg";
import { prepareServices, type Services } from "./services.ts";
import { folderStore, type Store, s3Store } from "./stores.ts";

/** In every document, summary and key, and so in nothing that is logged or sent to Redis. */
export const MARKER = "zqsecret";
export const ADMIN_KEY = `${MARKER}-of-the-admin`;
export const PROFILE = "priced";
export const USD_PER_MILLION_TOKENS = { input: 1, output: 4 };

interface Proxied {
  url: string;
  /** The services reach the server through this; the test goes straight to it. */
  proxy: FaultProxy;
}

/** Penstock as it is deployed, with every process and every connection in the test's hands. */
export interface Rig {
  url: string;
  /** `server` is undefined if the database is in the Postgres that all tests share. */
  postgres: Proxied & { server: TestServer | undefined };
  redis: Proxied & TestServer & { client: Redis; leaks: string[]; addReplica(): Promise<TestServer> };
  store: Store;
  /** The folder store's root. */
  objects: string;
  host: ImageHost;
  provider: MockProvider;
  services: Services;
  sql<Row = Record<string, unknown>>(text: string, values?: unknown[]): Promise<Row[]>;
}

export interface RigOptions {
  store?: "s3";
  ownPostgres?: boolean;
}

type Defer = (close: () => unknown) => void;

async function proxied(url: string, defer: Defer): Promise<Proxied> {
  const proxy = await startFaultProxy(url);
  defer(proxy.stop);
  return { url, proxy };
}

async function writeProfiles(path: string, provider: MockProvider): Promise<string> {
  const profile = {
    provider: "openai",
    model: "mock",
    baseUrl: provider.openaiUrl,
    apiKeyEnv: "PROVIDER_KEY",
    contextTokens: 2000,
    maxOutputTokens: 60,
    concurrency: 32,
    usdPerMillionTokens: USD_PER_MILLION_TOKENS,
  };
  await writeFile(path, JSON.stringify({ [PROFILE]: profile }));
  return path;
}

async function build(options: RigOptions, defer: Defer): Promise<Rig> {
  const folder = await mkdtemp(join(tmpdir(), "penstock-faults-"));
  defer(() => rm(folder, { recursive: true, force: true }));
  const objects = join(folder, "objects");
  await mkdir(objects);
  const store = options.store === "s3" ? await s3Store() : folderStore(objects);
  defer(store.stop);
  const host = await startImageHost();
  defer(host.stop);
  const provider = await startMockProvider();
  defer(provider.close);

  const server = hasSharedPostgres() && !options.ownPostgres ? undefined : await startPostgres();
  defer(() => server?.stop());
  const postgres = { server, ...(await proxied(server?.url ?? (await createDatabase()), defer)) };
  await migrate(postgres.url);
  const pool = new pg.Pool({ connectionString: postgres.url, max: 2 }).on("error", () => {});
  defer(() => pool.end());

  const redisServer = await startRedis();
  defer(redisServer.stop);
  const redis = { ...redisServer, ...(await proxied(redisServer.url, defer)) };
  const client = new Redis(redis.url, { maxRetriesPerRequest: null }).on("error", () => {});
  defer(() => client.disconnect());
  const leaks: string[] = [];
  redis.proxy.watch((chunk) => void (chunk.includes(MARKER) && leaks.push(String(chunk))));

  const port = await freePort();
  const services = prepareServices({
    ...store.env,
    DATABASE_URL: postgres.proxy.url,
    REDIS_URL: redis.proxy.url,
    PENSTOCK_ADMIN_KEY: ADMIN_KEY,
    PENSTOCK_PORT: String(port),
    PENSTOCK_ALLOW_SOURCES: `${LOOPBACK}/32`,
    PENSTOCK_PROFILES: await writeProfiles(join(folder, "profiles.json"), provider),
    PENSTOCK_LOG_LEVEL: "debug",
    PENSTOCK_RECONCILE_CRON: "off",
    PROVIDER_KEY: `${MARKER}-of-the-provider`,
  });
  defer(services.close);
  await Promise.all(services.all.map((service) => service.start()));

  return {
    url: `http://${LOOPBACK}:${port}`,
    postgres,
    redis: {
      ...redis,
      client,
      leaks,
      async addReplica() {
        const replica = await startReplica(redis.url);
        defer(replica.stop);
        return replica;
      },
    },
    store,
    objects,
    host,
    provider,
    services,
    sql: async (text, values) => (await pool.query(text, values)).rows,
  };
}

/** Leaves no process or folder behind, however `use` ends. */
export async function withRig<T>(options: RigOptions, use: (rig: Rig) => Promise<T>): Promise<T> {
  const closers: (() => unknown)[] = [];
  try {
    return await use(await build(options, (close) => closers.unshift(close)));
  } finally {
    for (const close of closers) await close();
  }
}
