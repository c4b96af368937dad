import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import { type BundleName, serviceEnv } from "@penstock/local-stack";
import { bundleOf } from "../bundles.ts";
import type { Globals } from "../globals.ts";
import { interruption } from "../interruption.ts";
import { printJson } from "../terminal/output.ts";

/** Runs the service in a new process, since Node and libc read their tuning only when a process starts. */
export async function run(name: BundleName, globals: Globals): Promise<void> {
  const isService = name !== "migrate";
  const child = spawn(process.execPath, [bundleOf(name)], {
    env: { ...process.env, ...(isService && serviceEnv(name)) },
    // Detached, so that only this process passes it signals. A service also stops when its IPC channel closes.
    detached: true,
    stdio: isService ? ["ignore", 1, 2, "ipc"] : ["ignore", globals.json ? 2 : 1, 2],
  });
  child.on("message", (message) => process.send?.(message));
  interruption.addEventListener("abort", () => child.kill(interruption.reason));
  const [code, signal] = (await once(child, "exit")) as [number | null, NodeJS.Signals];
  process.exitCode = code ?? 128 + constants.signals[signal];
  if (!isService && globals.json) printJson({ migrated: code === 0 });
}
