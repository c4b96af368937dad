import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Client, createClient } from "@penstock/client";
import type { TenantSettingsInput } from "@penstock/contracts";
import { Redis } from "ioredis";
import pg from "pg";
import { startTestStack, type TestStack, type TestStackOptions } from "./stack.ts";

export interface TestTenant extends Client {
  id: string;
  key: string;
}

/** A running stack, with the ways in that tests need. */
export interface System extends TestStack {
  admin: Client;
  /** A new tenant, and a client with a key of its own. */
  tenant(settings?: TenantSettingsInput): Promise<TestTenant>;
  /** Rows as pg gives them. */
  sql<Row = Record<string, unknown>>(text: string, values?: unknown[]): Promise<Row[]>;
  redis: Redis;
}

export interface SystemOptions extends TestStackOptions {
  /** The content of the PENSTOCK_PROFILES file. */
  profiles?: Record<string, unknown>;
}

/** Limits that never hold a test back. */
export const UNLIMITED: TenantSettingsInput = {
  limits: { thumbnail: { perSecond: 1e6, concurrency: 1e4 }, summary: { perSecond: 1e6, concurrency: 1e4 } },
};

export async function collect<T>(elements: AsyncIterable<T>): Promise<T[]> {
  const all: T[] = [];
  for await (const element of elements) all.push(element);
  return all;
}

export async function startSystem({ env, profiles = {}, ...options }: SystemOptions = {}): Promise<System> {
  const folder = await mkdtemp(join(tmpdir(), "penstock-profiles-"));
  const profilesFile = join(folder, "profiles.json");
  await writeFile(profilesFile, JSON.stringify(profiles));
  const stack = await startTestStack({
    ...options,
    env: { PENSTOCK_PROFILES: profilesFile, PENSTOCK_RECONCILE_CRON: "off", ...env },
  });
  const { url, adminKey, databaseUrl, redisUrl } = stack.info;
  const admin = createClient({ url, key: adminKey });
  // Tests restart the servers under these connections.
  const pool = new pg.Pool({ connectionString: databaseUrl }).on("error", () => {});
  const redis = new Redis(redisUrl, { lazyConnect: true }).on("error", () => {});
  let tenants = 0;

  return {
    ...stack,
    admin,
    redis,
    async tenant(settings = {}) {
      const id = `tenant-${++tenants}`;
      await admin.tenants.create({ id, ...settings });
      const { key } = await admin.keys.create(id);
      return { ...createClient({ url, key }), id, key };
    },
    sql: async (text, values) => (await pool.query(text, values)).rows,
    async stop() {
      redis.disconnect();
      await pool.end();
      await stack.stop();
      await rm(folder, { recursive: true });
    },
  };
}
