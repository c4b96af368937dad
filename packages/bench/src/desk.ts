import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { CLI, testEnv } from "@penstock/testkit/built-apps";
import type { System } from "@penstock/testkit/system";
import { onStack } from "./stack.ts";

/** Throws unless the command succeeds. */
type Command = (...words: string[]) => Promise<void>;

/** Where a user sits: a stack, a folder to work in, and the command line. */
export interface Desk {
  system: System;
  folder: string;
  penstock: Command;
  /** As from another machine: it knows only the stack's address. */
  remote: Command;
}

function commandIn(cwd: string, env: NodeJS.ProcessEnv): Command {
  return async (...words) => {
    const child = spawn(process.execPath, [CLI, ...words], { cwd, env: { ...testEnv(), ...env } });
    child.stdout.resume();
    const [[status], complaint] = await Promise.all([once(child, "close"), text(child.stderr)]);
    if (status !== 0) throw new Error(`penstock ${words.join(" ")} ended with ${status}: ${complaint}`);
  };
}

export function atDesk<T>(body: (desk: Desk) => AsyncIterable<T>): AsyncGenerator<T> {
  return onStack({}, async function* (system) {
    const folder = await mkdtemp(join(tmpdir(), "penstock-bench-"));
    const { url, adminKey } = system.info;
    try {
      yield* body({
        system,
        folder,
        penstock: commandIn(folder, { PENSTOCK_DATA: system.dataDir }),
        remote: commandIn(folder, { PENSTOCK_URL: url, PENSTOCK_API_KEY: adminKey }),
      });
    } finally {
      await rm(folder, { recursive: true });
    }
  });
}
