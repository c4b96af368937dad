import { pathToFileURL } from "node:url";
import { type DataFolder, loadState, type StackState, saveState } from "../folder/data-folder.ts";
import type { Machine } from "../install/install.ts";
import { endLeftovers } from "../processes/leftovers.ts";
import { freePort, isPortFree, LOOPBACK } from "../servers/ports.ts";
import { preparePostgres } from "../servers/postgres.ts";
import { prepareRedis } from "../servers/redis.ts";
import type { Server, ServerSettings } from "../servers/server.ts";
import { inheritedEnv, stackSettings } from "../services/service-env.ts";
import type { ApiPort } from "../services/service-plan.ts";
import { StackError } from "../stack-error.ts";
import type { StackInfo } from "../stack-info.ts";

const DEFAULT_PORT = 4000;

export interface PreparedStack {
  state: StackState;
  /** Undefined if the caller has supplied the database. */
  postgres: Server | undefined;
  redis: Server;
  api: ApiPort;
  /** The API's address and the processes are filled in as they start. */
  info: StackInfo;
  /** The environment of every service. */
  env: NodeJS.ProcessEnv;
}

/** Chooses ports and finds the servers' programs, but starts nothing. The caller holds the folder's lock. */
export async function prepareStack(
  folder: DataFolder,
  { port, databaseUrl }: { port?: number; databaseUrl?: string },
  machine: Machine,
): Promise<PreparedStack> {
  await endLeftovers(folder, machine.log);
  const saved = await loadState(folder);
  const api = await chooseApiPort(port, saved.ports.api ?? DEFAULT_PORT);
  const ports = { postgres: await freePort(saved.ports.postgres), redis: await freePort(saved.ports.redis) };
  const state = { ...saved, ports: { ...saved.ports, ...ports } };
  await saveState(folder, state);

  const settingsOf = (name: "postgres" | "redis"): ServerSettings => ({
    dir: folder[name],
    port: ports[name],
    password: state.passwords[name],
  });
  let postgres: Server | undefined;
  if (databaseUrl === undefined) {
    postgres = await preparePostgres(settingsOf("postgres"), machine);
    databaseUrl = postgres.url;
  }
  const redis = await prepareRedis(settingsOf("redis"), machine);

  const settings = stackSettings(machine.env);
  const storageUrl = settings.PENSTOCK_STORAGE_URL ?? pathToFileURL(folder.objects).href;
  const env = {
    ...inheritedEnv(machine.env),
    ...settings,
    DATABASE_URL: databaseUrl,
    REDIS_URL: redis.url,
    PENSTOCK_ADMIN_KEY: state.adminKey,
    PENSTOCK_STORAGE_URL: storageUrl,
    PENSTOCK_HOST: LOOPBACK,
  };
  const addresses = { url: "", databaseUrl, redisUrl: redis.url, storageUrl };
  const info = { ...addresses, adminKey: state.adminKey, services: [], servers: [] };
  return { state, postgres, redis, api, info, env };
}

async function chooseApiPort(asked: number | undefined, last: number): Promise<ApiPort> {
  if (asked === undefined) return { port: (await isPortFree(last)) ? last : 0, movable: true };
  if (await isPortFree(asked)) return { port: asked, movable: false };
  throw new StackError("start_failed", `Port ${asked} is in use or not allowed. Choose another with --port.`);
}
