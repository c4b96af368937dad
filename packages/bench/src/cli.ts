import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { CLI, testEnv } from "@penstock/testkit/built-apps";
import type { System } from "@penstock/testkit/system";

/** Runs `penstock` with these arguments, and throws unless it succeeds. */
export type Command = (...words: string[]) => Promise<void>;

export function cliWith(env: NodeJS.ProcessEnv): Command {
  return async (...words) => {
    const child = spawn(process.execPath, [CLI, ...words], { env: { ...testEnv(), ...env } });
    child.stdout.resume();
    const [[status], complaint] = await Promise.all([once(child, "close"), text(child.stderr)]);
    if (status !== 0) throw new Error(`penstock ${words.join(" ")} ended with ${status}: ${complaint}`);
  };
}

export const cliOf = ({ dataDir }: System): Command => cliWith({ PENSTOCK_DATA: dataDir });
