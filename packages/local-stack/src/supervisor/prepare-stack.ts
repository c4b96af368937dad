import { pathToFileURL } from "node:url";
import { type DataFolder, loadState, type StackState, saveState } from "../folder/data-folder.ts";
import type { Machine } from "../install/install.ts";
import { endLeftovers } from "../processes/leftovers.ts";
import { freePort, isPortFree, LOOPBACK } from "../servers/ports.ts";
import { preparePostgres } from "../servers/postgres.ts";
import { prepareRedis } from "../servers/redis.ts";
import type { Server } from "../servers/server.ts";
import { inheritedEnv, stackSettings } from "../services/service-env.ts";
import type { ApiPort } from "../services/service-plan.ts";
import { StackError } from "../stack-error.ts";

const DEFAULT_PORT = 4000;

export interface PreparedStack {
  state: StackState;
  postgres: Server;
  redis: Server;
  api: ApiPort;
  storageUrl: string;
  /** The environment of every service. */
  env: NodeJS.ProcessEnv;
}

/** All that comes before the first process starts. The caller holds the folder's lock. */
export async function prepareStack(
  folder: DataFolder,
  port: number | undefined,
  machine: Machine,
): Promise<PreparedStack> {
  await endLeftovers(folder, machine.log);
  const saved = await loadState(folder);
  const api = await chooseApiPort(port, saved.ports.api ?? DEFAULT_PORT);
  const ports = { postgres: await freePort(saved.ports.postgres), redis: await freePort(saved.ports.redis) };
  const state = { ...saved, ports: { ...saved.ports, ...ports } };
  await saveState(folder, state);

  const { passwords } = state;
  const postgres = await preparePostgres(
    { dir: folder.postgres, port: ports.postgres, password: passwords.postgres },
    machine,
  );
  const redis = await prepareRedis(
    { dir: folder.redis, port: ports.redis, password: passwords.redis },
    machine,
  );

  const settings = stackSettings(machine.env);
  const storageUrl = settings.PENSTOCK_STORAGE_URL ?? pathToFileURL(folder.objects).href;
  const env = {
    ...inheritedEnv(machine.env),
    ...settings,
    DATABASE_URL: postgres.url,
    REDIS_URL: redis.url,
    PENSTOCK_ADMIN_KEY: state.adminKey,
    PENSTOCK_STORAGE_URL: storageUrl,
    PENSTOCK_HOST: LOOPBACK,
  };
  return { state, postgres, redis, api, storageUrl, env };
}

async function chooseApiPort(asked: number | undefined, last: number): Promise<ApiPort> {
  if (asked === undefined) return { port: (await isPortFree(last)) ? last : 0, movable: true };
  if (await isPortFree(asked)) return { port: asked, movable: false };
  throw new StackError("start_failed", `Port ${asked} is in use or not allowed. Choose another with --port.`);
}
