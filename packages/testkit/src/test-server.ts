import { randomBytes } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import {
  type Child,
  freePort,
  type Machine,
  SERVER_STOP_MS,
  type Server,
  type ServerSettings,
  spawnServer,
  startWatchdog,
} from "@penstock/local-stack/servers";
import { noteDeadlock } from "./run/deadlocks.ts";

export interface TestServer {
  url: string;
  pid(): number;
  /** Ends the server, with SIGKILL by default, and keeps its data and port. To suspend it, signal `pid()`. */
  kill(signal?: NodeJS.Signals): Promise<void>;
  /** Starts it again after `kill`, on the same port. */
  start(): Promise<void>;
  /** Ends the server and removes its folder. */
  stop(): Promise<void>;
}

/** `onLine` gets each line that the server writes. */
export async function startTestServer(
  prepare: (settings: ServerSettings, machine: Machine) => Promise<Server>,
  onLine: (line: string) => void = noteDeadlock,
): Promise<TestServer> {
  const folder = await mkdtemp(join(tmpdir(), "penstock-server-"));
  const watchdog = startWatchdog();
  let child: Child | undefined;
  const kill = async (signal: NodeJS.Signals = "SIGKILL"): Promise<void> =>
    child?.stop(signal, SERVER_STOP_MS);
  const stop = async (): Promise<void> => {
    await kill("SIGINT");
    await watchdog.close();
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  };
  const pid = (): number => {
    if (child?.process.pid === undefined) throw new Error("The server has not been started.");
    return child.process.pid;
  };
  try {
    const server = await prepare(
      { dir: join(folder, "data"), port: await freePort(), password: randomBytes(16).toString("hex") },
      { env: process.env, log: console.error },
    );
    const start = async (): Promise<void> => {
      await kill("SIGINT");
      await server.start((command) => {
        const started = spawnServer(command, watchdog, onLine);
        child = started;
        return started.ready;
      });
    };
    await start();
    return { url: server.url, pid, kill, start, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
