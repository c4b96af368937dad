import { readdirSync, readFileSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type StackInfo, startStack } from "@penstock/local-stack";
import { bundleOf, testEnv } from "./built-apps.ts";

export interface TestStack {
  /** Kept current as parts restart. */
  info: StackInfo;
  dataDir: string;
  /** What the services, the servers and the supervisor have logged. Also works after `stop`. */
  logs(): string;
  /** Ends every process and removes the folder. */
  stop(): Promise<void>;
}

/** The real stack, from the built apps, in a folder of its own. */
export async function startTestStack(
  options: { env?: NodeJS.ProcessEnv; workers?: number; apps?: string } = {},
): Promise<TestStack> {
  const dataDir = await mkdtemp(join(tmpdir(), "penstock-stack-"));
  const remove = (): Promise<void> => rm(dataDir, { recursive: true, force: true });
  const stack = await startStack({
    dataDir,
    port: 0,
    workers: options.workers,
    env: { ...testEnv(), ...options.env },
    bundleOf: (name) => bundleOf(name, options.apps),
    // Its sentences are in logs() too.
    log: () => undefined,
  }).catch(async (error: unknown) => {
    await remove();
    throw error;
  });
  const logsDir = join(dataDir, "logs");
  let finalLogs: string | undefined;
  const logs = (): string =>
    finalLogs ??
    readdirSync(logsDir)
      .map((name) => readFileSync(join(logsDir, name), "utf8"))
      .join("");
  return {
    info: stack.info,
    dataDir,
    logs,
    async stop(): Promise<void> {
      await stack.stop();
      finalLogs = logs();
      await remove();
    },
  };
}
