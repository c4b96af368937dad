import type { SpawnOptions } from "node:child_process";
import { type Log, type Starting, spawnChild, starting } from "../processes/child.ts";
import type { Watchdog } from "../processes/watchdog.ts";

export interface ServerSettings {
  /** Holds the server's data. Its parent exists. */
  dir: string;
  port: number;
  password: string;
}

/** A server whose program is installed. It can be started any number of times. */
export interface Server {
  url: string;
  /** Resolves once the server accepts connections. It is stopped with SIGINT. */
  start(launch: Launch): Promise<void>;
}

interface ServerCommand {
  name: string;
  path: string;
  args: string[];
  options: SpawnOptions;
  input?: string;
  /** Matches the line that it writes when it is ready. */
  readyLine: RegExp;
}

/** Starts the command and waits until it is ready. Whoever supplies this owns the process. */
export type Launch = (command: ServerCommand) => Promise<void>;

export function spawnServer(command: ServerCommand, watchdog: Watchdog, onLine?: Log): Starting {
  let markReady: () => void;
  // The server runs in its own session, so that Ctrl-C does not end it before the services that need it.
  const child = spawnChild(command.path, command.args, { ...command.options, detached: true }, (line) => {
    if (command.readyLine.test(line)) markReady();
    onLine?.(line);
  });
  watchdog.watch(child.process, "server");
  // A server that ends before it has read its input says why in its output.
  child.process.stdin?.on("error", () => child.process.stdin?.destroy()).end(command.input);
  return starting(command.name, child, (resolve) => {
    markReady = resolve;
  });
}
