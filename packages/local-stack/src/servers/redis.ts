import { mkdir, rm } from "node:fs/promises";
import { ensureProgram, type Machine } from "../install/install.ts";
import type { Program } from "../install/program.ts";
import { LOOPBACK } from "./ports.ts";
import type { Server, ServerSettings } from "./server.ts";

const REDIS: Program = {
  title: "Redis 6.2 or later",
  commands: ["redis-server", "valkey-server"],
  accepts: (version) => Number(/ v=(\d+\.\d)/.exec(version)?.[1]) >= 6.2,
  packages: { conda: "redis-server", apt: "redis-server", brew: "redis" },
};

const UNREADABLE_DATA =
  /Bad file format|Can't handle RDB format|Error reading the RDB|Invalid AOF manifest|RDB CRC error|Unexpected (EOF|end of file)/;

export async function prepareRedis(
  { dir, port, password }: ServerSettings,
  machine: Machine,
): Promise<Server> {
  const path = await ensureProgram(REDIS, machine);
  const config = [
    `bind ${LOOPBACK}`,
    `port ${port}`,
    `requirepass ${password}`,
    "maxmemory-policy noeviction",
    "appendonly yes",
    "appendfsync everysec",
    'save ""',
  ];
  const start: Server["start"] = async (launch) => {
    await mkdir(dir, { recursive: true, mode: 0o700 });
    // The settings go through standard input: any user can read a command line.
    await launch({
      name: "redis",
      path,
      args: ["-"],
      options: { cwd: dir, env: { ...machine.env, LC_ALL: "C" }, stdio: "pipe" },
      input: `${config.join("\n")}\n`,
      readyLine: /Ready to accept connections/,
    });
  };
  return {
    url: `redis://:${password}@${LOOPBACK}:${port}`,
    start: (launch) =>
      start(launch).catch(async (error: Error) => {
        if (!UNREADABLE_DATA.test(error.message)) throw error;
        machine.log("Redis cannot read its files, so it starts empty. The queues are rebuilt from Postgres.");
        await rm(dir, { recursive: true });
        await start(launch);
      }),
  };
}
