import { execFile } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Client, Item, Reconciliation } from "@penstock/client";
import type { BatchRequest, ReconcileRequest } from "@penstock/contracts";
import { MARKER_KEY, type ObjectStore, openStore } from "@penstock/storage";
import { CLI, testEnv } from "@penstock/testkit/built-apps";
import { type ImageHost, startImageHost } from "@penstock/testkit/image-host";
import { mockProfile } from "@penstock/testkit/mock-profile";
import { type MockProvider, startMockProvider } from "@penstock/testkit/mock-provider";
import { startS3 } from "@penstock/testkit/s3-server";
import { collect, type System, startSystem } from "@penstock/testkit/system";
import { afterAll, beforeAll, onTestFinished } from "vitest";

/** Only the runs that a test asks for. */
export const UNSCHEDULED = { PENSTOCK_RECONCILE_CRON: "off", PENSTOCK_BACKOFF_MS: "20" };

/** A store as a test reaches it, behind Penstock's back. */
interface Backdoor {
  env: Record<string, string>;
  store: ObjectStore;
  write(key: string, data: Buffer | string): Promise<void>;
  /** Without the marker. */
  keys(prefix?: string): Promise<string[]>;
  /** Every object's bytes, by key. */
  contents(prefix?: string): Promise<Record<string, string>>;
}

interface Stores {
  open(name: string): Promise<Backdoor>;
  stop(): Promise<void>;
}

async function backdoor(env: Record<string, string>, url: string): Promise<Backdoor> {
  const store = await openStore(url);
  const keys = async (prefix = "") =>
    (await collect(store.list(prefix)))
      .flatMap((page) => page.map(({ key }) => key))
      .filter((key) => key !== MARKER_KEY);
  return {
    env: { ...env, PENSTOCK_STORAGE_URL: url },
    store,
    keys,
    write: (key, data) =>
      store.put([{ key, data: Buffer.from(data), contentType: "text/plain", cacheControl: "no-store" }]),
    async contents(prefix) {
      const read = async (key: string) => [key, (await store.get(key))?.toString("base64")];
      return Object.fromEntries(await Promise.all((await keys(prefix)).map(read)));
    },
  };
}

export const STORES: Record<string, () => Promise<Stores>> = {
  async "a folder"() {
    const root = await mkdtemp(join(tmpdir(), "penstock-stores-"));
    return {
      open: (name) => backdoor({}, pathToFileURL(join(root, name)).href),
      stop: () => rm(root, { recursive: true }),
    };
  },
  async S3() {
    const server = await startS3();
    Object.assign(process.env, server.env);
    return { open: (name) => backdoor(server.env, `${server.url}/${name}`), stop: () => server.stop() };
  },
};

interface Scene {
  system: System;
  back: Backdoor;
  host: ImageHost;
  /** Behind the profile `model`. */
  provider: MockProvider;
}

/** Several times the context of the profile `model`. */
export const LONG_TICKET = Array.from(
  { length: 31 },
  (_, n) => `Point ${n}. ${"We went through the order once more. ".repeat(20)}`,
).join("\n\n");

/** A stack on this kind of store for a group of tests. The object is filled in before the first. */
export function useScene(kind: string, env: Record<string, string> = {}): Scene {
  const scene = {} as Scene;
  let stores: Stores;
  beforeAll(async () => {
    stores = await STORES[kind]();
    scene.back = await stores.open("objects");
    scene.host = await startImageHost();
    scene.provider = await startMockProvider();
    const model = {
      ...mockProfile(scene.provider),
      model: "m",
      contextTokens: 2000,
      usdPerMillionTokens: { input: 0.15, output: 0.6 },
    };
    scene.system = await startSystem({
      profiles: { model },
      env: { ...UNSCHEDULED, ...scene.back.env, ...env },
    });
  });
  afterAll(async () => {
    await scene.system?.stop();
    await Promise.all([scene.host?.stop(), scene.provider?.close(), stores?.stop()]);
  });
  return scene;
}

/** Stops it when the test ends. */
export async function started<T extends { stop(): Promise<void> }>(starting: Promise<T>): Promise<T> {
  const thing = await starting;
  onTestFinished(() => thing.stop());
  return thing;
}

export async function reconcile({ admin }: System, options: ReconcileRequest = {}): Promise<Reconciliation> {
  return admin.reconciliations.wait((await admin.reconciliations.start(options)).id);
}

export async function finish(client: Client, request: BatchRequest): Promise<Item[]> {
  const { id } = await client.wait((await client.submit(request)).id);
  return collect(client.batches.items(id));
}

export const keysOf = (item: Item): string[] => (item.outputs ?? []).map(({ key }) => key);

export function penstock(
  env: Record<string, string>,
  ...words: string[]
): Promise<{ status: number; stdout: string; stderr: string }> {
  return new Promise((resolve) =>
    execFile(
      process.execPath,
      [CLI, ...words],
      { env: { ...testEnv(), ...env }, maxBuffer: 2 ** 26 },
      (error, stdout, stderr) => resolve({ status: Number(error?.code ?? 0), stdout, stderr }),
    ),
  );
}

export const asAdmin = ({ info }: System): Record<string, string> => ({
  PENSTOCK_URL: info.url,
  PENSTOCK_API_KEY: info.adminKey,
});

/** The tables that have `text` in any column. */
export async function tablesHolding(system: System, text: string): Promise<string[]> {
  const tables = await system.sql<{ name: string }>(
    "select tablename as name from pg_tables where schemaname = 'public' order by 1",
  );
  const holding: string[] = [];
  for (const { name } of tables) {
    const rows = await system.sql(`select from ${name} t where strpos(t::text, $1) > 0 limit 1`, [text]);
    if (rows.length > 0) holding.push(name);
  }
  return holding;
}
