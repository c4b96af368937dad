import { type ChildProcess, type SpawnOptions, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { StackError } from "../stack-error.ts";

const LAST_LINES = 20;
const OUTPUT_GRACE_MS = 200;

export type Log = (line: string) => void;

export interface Child {
  process: ChildProcess;
  /** Says how it ended, such as "exit status 1". */
  ended: Promise<string>;
  /** An error that says `what` happened, how the process ended and what it wrote last. */
  failure(what: string): Promise<StackError>;
  /** Sends `signal`, and SIGKILL after the deadline. Resolves once the process has ended. */
  stop(signal: NodeJS.Signals, deadlineMs: number): Promise<void>;
}

/** A process that is starting. `ready` resolves when it can be used, and rejects if it ends first. */
export interface Starting extends Child {
  ready: Promise<void>;
}

export function spawnChild(command: string, args: string[], options: SpawnOptions, onLine?: Log): Child {
  const child = spawn(command, args, { stdio: ["ignore", "pipe", "pipe"], ...options });
  const lastLines: string[] = [];
  for (const input of [child.stdout, child.stderr]) {
    if (!input) continue;
    createInterface({ input }).on("line", (line) => {
      if (lastLines.push(line) > LAST_LINES) lastLines.shift();
      onLine?.(line);
    });
  }
  const ended = new Promise<string>((resolve) => {
    child.on("error", (error) => resolve(error.message));
    child.once("exit", (status, signal) => {
      const how = signal ?? `exit status ${status}`;
      // Its own children may outlive it and keep its output open.
      const timer = setTimeout(resolve, OUTPUT_GRACE_MS, how);
      child.once("close", () => {
        clearTimeout(timer);
        resolve(how);
      });
    });
  });
  return {
    process: child,
    ended,
    async failure(what): Promise<StackError> {
      const how = await ended;
      return new StackError("start_failed", [`${what} (${how}).`, ...lastLines].join("\n").trimEnd());
    },
    async stop(signal, deadlineMs): Promise<void> {
      child.kill(signal);
      // A suspended process acts on the signal only once it runs again.
      child.kill("SIGCONT");
      const timer = setTimeout(() => child.kill("SIGKILL"), deadlineMs);
      await ended;
      clearTimeout(timer);
    },
  };
}

export async function requireSuccess(child: Child, what: string): Promise<void> {
  await child.ended;
  if (child.process.exitCode !== 0) throw await child.failure(`${what} failed`);
}

export function starting(name: string, child: Child, onReady: (resolve: () => void) => void): Starting {
  const ready = new Promise<void>((resolve, reject) => {
    onReady(resolve);
    child.failure(`${name} did not start`).then(reject);
  });
  return { ...child, ready };
}
