import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import type { ServiceName } from "@penstock/contracts";

/** The stack reads these when it starts. A later command that sets other values is told that they have no effect. */
const STACK_SETTINGS = ["PENSTOCK_ALLOW_SOURCES", "PENSTOCK_PROFILES", "PENSTOCK_STORAGE_URL"] as const;

export type StackSettings = Partial<Record<(typeof STACK_SETTINGS)[number], string>>;

/** The variables to add to `env` before the service's process starts, since Node and libc read them once. */
export function serviceEnv(name: ServiceName, env: NodeJS.ProcessEnv = process.env): Record<string, string> {
  const tuning: Record<string, Record<string, string>> = {
    "thumbnail-worker": {
      // Each encode holds a thread; the rest keep file writes and DNS from waiting behind them.
      UV_THREADPOOL_SIZE: String(availableParallelism() + 12),
      MALLOC_ARENA_MAX: "2",
      // glibc keeps freed pixel buffers for the next image, instead of returning them to the kernel.
      MALLOC_MMAP_THRESHOLD_: String(32 * 2 ** 20),
      MALLOC_TRIM_THRESHOLD_: String(64 * 2 ** 20),
    },
    // Hundreds of calls are in flight, and in a small young generation V8 would copy their objects many times.
    "summary-worker": { NODE_OPTIONS: "--max-semi-space-size=64" },
    ingest: { UV_THREADPOOL_SIZE: "8" },
    reconciler: { UV_THREADPOOL_SIZE: "8" },
  };
  return Object.fromEntries(Object.entries(tuning[name] ?? {}).filter(([variable]) => !env[variable]));
}

/** The stack's settings that `env` has, with paths made absolute so that they can be compared. */
export function stackSettings(env: NodeJS.ProcessEnv): StackSettings {
  const settings: StackSettings = {};
  for (const name of STACK_SETTINGS) {
    const value = env[name];
    if (value) settings[name] = name === "PENSTOCK_PROFILES" ? resolve(value) : value;
  }
  return settings;
}

/** Leaves out the PG* variables, such as PGSSLMODE, since they are meant for some other database. */
export function inheritedEnv(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !/^PG[A-Z]/.test(name)));
}
