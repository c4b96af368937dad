import type { Client, Item, Reconciliation } from "@penstock/client";
import type { BatchRequest, ReconcileRequest } from "@penstock/contracts";
import { type ImageHost, startImageHost } from "@penstock/testkit/image-host";
import { mockProfile } from "@penstock/testkit/mock-profile";
import { type MockProvider, startMockProvider } from "@penstock/testkit/mock-provider";
import { collect, type System, startSystem } from "@penstock/testkit/system";
import { afterAll, beforeAll, onTestFinished } from "vitest";
import { type Backdoor, STORES, type Stores } from "./stores.ts";

/** Only the runs that a test asks for. */
export const UNSCHEDULED = { PENSTOCK_RECONCILE_CRON: "off", PENSTOCK_BACKOFF_MS: "20" };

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
