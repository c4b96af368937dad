import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { CLI, testEnv } from "@penstock/testkit/built-apps";
import type { System } from "@penstock/testkit/system";
import { onStack } from "./stack.ts";

/** Where a user sits: a stack, a folder to work in, and the command line. */
export interface Desk {
  system: System;
  folder: string;
  /** Runs a command in the folder, with the admin key. Throws unless it succeeds. */
  penstock(...words: string[]): Promise<void>;
}

export function atDesk<T>(body: (desk: Desk) => AsyncIterable<T>): AsyncGenerator<T> {
  return onStack({}, async function* (system) {
    const folder = await mkdtemp(join(tmpdir(), "penstock-bench-"));
    const env = { ...testEnv(), PENSTOCK_URL: system.info.url, PENSTOCK_API_KEY: system.info.adminKey };
    async function penstock(...words: string[]): Promise<void> {
      const child = spawn(process.execPath, [CLI, ...words], { cwd: folder, env });
      child.stdout.resume();
      const [[status], complaint] = await Promise.all([once(child, "close"), text(child.stderr)]);
      if (status !== 0) throw new Error(`penstock ${words.join(" ")} ended with ${status}: ${complaint}`);
    }
    try {
      yield* body({ system, folder, penstock });
    } finally {
      await rm(folder, { recursive: true });
    }
  });
}
