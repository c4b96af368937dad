import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { SERVICE_STOP_MS } from "./deadlines.ts";

// The shell reads lists of pids until this process ends, even by SIGKILL, and so closes its input.
// It then waits for the services, which notice by themselves, and stops the servers.
const SCRIPT = `
while read -r a && read -r b; do services=$a servers=$b; done
waited=0
for pid in $services; do
  while kill -0 $pid; do
    if [ $((waited += 200)) -gt ${SERVICE_STOP_MS} ]; then kill -KILL $pid; break; fi
    sleep 0.2
  done
done
for pid in $servers; do kill -INT $pid; kill -CONT $pid; done`;

export type Role = "service" | "server";

export interface Watchdog {
  watch(child: ChildProcess, role: Role): void;
  close(): Promise<void>;
}

/** Makes sure that no watched process outlives this one for long. */
export function startWatchdog(onChange?: (watched: ReadonlyMap<number, Role>) => void): Watchdog {
  const shell = spawn("/bin/sh", ["-c", SCRIPT, "penstock-watchdog"], {
    cwd: "/",
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  const ended = once(shell, "exit");
  // Losing the watchdog is no reason to stop: the next start ends whatever is left.
  shell.stdin.on("error", () => shell.stdin.destroy());
  const watched = new Map<number, Role>();
  const pidsOf = (role: Role): string =>
    [...watched.keys()].filter((pid) => watched.get(pid) === role).join(" ");
  const report = (): void => {
    shell.stdin.write(`${pidsOf("service")}\n${pidsOf("server")}\n`);
    onChange?.(watched);
  };
  return {
    watch(child, role): void {
      const { pid } = child;
      if (pid === undefined) return;
      watched.set(pid, role);
      report();
      child.once("exit", () => {
        watched.delete(pid);
        report();
      });
    },
    async close(): Promise<void> {
      shell.stdin.end();
      await ended;
    },
  };
}
