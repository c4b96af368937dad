import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

export const MAIN = fileURLToPath(new URL("../../dist/main.js", import.meta.url));

export interface Ended {
  status: number | NodeJS.Signals;
  stdout: string;
  stderr: string;
}

export interface Place {
  cwd: string;
  env?: NodeJS.ProcessEnv;
}

/** A developer's own settings must not send a test to their installation. */
export function cliEnv({ env }: Place): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(PENSTOCK_(?!CACHE$)|OTEL_|npm_)/.test(name),
  );
  return { ...Object.fromEntries(inherited), PENSTOCK_ALLOW_SOURCES: "127.0.0.0/8", ...env };
}

/** Runs the built command. */
export function penstock(place: Place, ...args: string[]): Promise<Ended> & { child: ChildProcess } {
  const child = spawn(process.execPath, [MAIN, ...args], { cwd: place.cwd, env: cliEnv(place) });
  const ended = Promise.all([once(child, "exit"), text(child.stdout), text(child.stderr)]).then(
    ([[code, signal], stdout, stderr]) => ({ status: code ?? signal, stdout, stderr }),
  );
  return Object.assign(ended, { child });
}

export function stillRunning(pids: number[]): number[] {
  return pids.filter((pid) => {
    try {
      return process.kill(pid, 0);
    } catch {
      return false;
    }
  });
}

/** The servers and services that the folder's stack has on record. */
export function stackProcesses(dataDir: string): number[] {
  const record: { processes: { pid: number }[] } = JSON.parse(
    readFileSync(join(dataDir, "run/processes.json"), "utf8"),
  );
  return stillRunning(record.processes.map(({ pid }) => pid));
}
