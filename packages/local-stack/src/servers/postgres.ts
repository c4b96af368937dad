import { existsSync } from "node:fs";
import { mkdtemp, readdir, readFile, realpath, rename, rm, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ensureProgram, type Machine } from "../install/install.ts";
import { type Account, HOMEBREW_PREFIXES, type Program, versionedFolders } from "../install/program.ts";
import { requireSuccess, spawnChild } from "../processes/child.ts";
import { LOOPBACK } from "./ports.ts";
import { giveToAccount, postgresAccount, withReachablePath } from "./postgres-account.ts";
import type { Launch, Server, ServerSettings } from "./server.ts";

const OLDEST_MAJOR = 14;
const INSTALLED_MAJOR = 17;
const USER = "penstock";
const OLD_BACKENDS_WAIT_MS = 30_000;

const SETTINGS = {
  listen_addresses: LOOPBACK,
  unix_socket_directories: "",
  max_connections: 300,
  fsync: "on",
  // A failed statement and its details may quote a document.
  log_min_error_statement: "panic",
  log_error_verbosity: "terse",
};

export async function preparePostgres(settings: ServerSettings, machine: Machine): Promise<Server> {
  const { dir, port, password } = settings;
  const versionFile = join(dir, "PG_VERSION");
  const major = existsSync(versionFile) ? Number(await readFile(versionFile, "utf8")) : undefined;
  const account = postgresAccount(dir);
  const path = await realpath(await ensureProgram(postgresProgram(major, account), machine));
  return {
    url: `postgres://${USER}:${password}@${LOOPBACK}:${port}/postgres`,
    async start(launch): Promise<void> {
      if (!existsSync(dir)) await createCluster(join(dirname(path), "initdb"), settings, account);
      await giveToAccount(dir, account);
      await startCluster(path, settings, account, launch);
    },
  };
}

/** Only the major version that made a data folder can open it. */
function postgresProgram(major: number | undefined, account: Account | undefined): Program {
  return {
    title: major ? `Postgres ${major}, which made this data folder,` : `Postgres ${OLDEST_MAJOR} or later`,
    commands: ["postgres"],
    folders: () => [
      ...versionedFolders("/usr/lib/postgresql", ""),
      ...versionedFolders("/usr", "pgsql-"),
      ...HOMEBREW_PREFIXES.flatMap((prefix) => versionedFolders(join(prefix, "opt"), "postgresql")),
    ],
    accepts(version, path): boolean {
      const found = Number(/\) (\d+)/.exec(version)?.[1]);
      return (major ? found === major : found >= OLDEST_MAJOR) && existsSync(join(dirname(path), "initdb"));
    },
    account,
    packages: {
      conda: `postgresql=${major ?? INSTALLED_MAJOR}`,
      apt: major ? `postgresql-${major}` : "postgresql",
      brew: `postgresql@${major ?? INSTALLED_MAJOR}`,
    },
  };
}

/** Builds the cluster beside its place and moves it there, so that a half-made one is never opened. */
async function createCluster(
  initdb: string,
  { dir, password }: ServerSettings,
  account: Account | undefined,
): Promise<void> {
  const draftPrefix = `${dir}.draft-`;
  for (const name of await readdir(dirname(dir))) {
    if (!name.startsWith(basename(draftPrefix))) continue;
    await rm(join(dirname(dir), name), { recursive: true, force: true, maxRetries: 5 });
  }
  const draft = await mkdtemp(draftPrefix);
  try {
    await writeFile(join(draft, "password"), password, { mode: 0o600 });
    await giveToAccount(draft, account);
    await withReachablePath(draft, account, (path, options) => {
      const files = [`--pgdata=${path}/cluster`, `--pwfile=${path}/password`];
      const args = [...files, `--username=${USER}`, "--auth=scram-sha-256", "--encoding=UTF8", "--locale=C"];
      return requireSuccess(spawnChild(initdb, args, options), "Creating the database");
    });
    await rename(join(draft, "cluster"), dir);
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}

async function startCluster(
  postgres: string,
  { dir, port }: ServerSettings,
  account: Account | undefined,
  launch: Launch,
): Promise<void> {
  const flags = Object.entries({ ...SETTINGS, port }).map(([name, value]) => `--${name}=${value}`);
  const giveUpAt = Date.now() + OLD_BACKENDS_WAIT_MS;
  for (;;) {
    // The pid in this file may be another program's by now. Postgres still refuses a folder that is in
    // use, because it finds the shared memory of the processes that use it.
    await rm(join(dir, "postmaster.pid"), { force: true });
    try {
      return await withReachablePath(dir, account, (path, options) =>
        launch({
          name: "postgres",
          path: postgres,
          args: ["-D", path, ...flags],
          options,
          readyLine: /database system is ready to accept connections/,
        }),
      );
    } catch (error) {
      // The backends of a killed server take a moment to notice.
      if (!/shared memory block .* is still in use/.test(String(error)) || Date.now() > giveUpAt) throw error;
      await sleep(100);
    }
  }
}
