import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import type { BundleName } from "@penstock/local-stack";
import { serviceEnv } from "@penstock/local-stack";
import { bundleOf } from "../bundles.ts";
import type { Globals } from "../globals.ts";
import { interruption } from "../interruption.ts";
import { printJson } from "../terminal/output.ts";

/** A process of its own, since Node and libc read their tuning only when one starts. */
export async function run(name: BundleName, globals: Globals): Promise<void> {
  const isService = name !== "migrate";
  const child = spawn(process.execPath, [bundleOf(name)], {
    env: { ...process.env, ...(isService && serviceEnv(name)) },
    // Out of the terminal's reach, so it gets each signal once. A service stops when its channel closes.
    detached: true,
    stdio: isService ? ["ignore", 1, 2, "ipc"] : ["ignore", globals.json ? 2 : 1, 2],
  });
  child.on("message", (message) => process.send?.(message));
  interruption.addEventListener("abort", () => child.kill(interruption.reason));
  const [code, signal] = (await once(child, "exit")) as [number | null, NodeJS.Signals];
  process.exitCode = code ?? 128 + constants.signals[signal];
  if (!isService && globals.json) printJson({ migrated: code === 0 });
}
