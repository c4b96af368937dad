import { readdirSync, readFileSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type StackInfo, startStack } from "@penstock/local-stack";
import { bundleOf, testEnv } from "./built-apps.ts";
import { createDatabase, hasSharedPostgres } from "./database.ts";
import { noteDeadlock } from "./run/deadlocks.ts";

export interface TestStack {
  /** Kept current as parts restart. */
  info: StackInfo;
  dataDir: string;
  /** What the services, the servers and the supervisor have logged. Also works after `stop`. */
  logs(): string;
  /** Ends every process and removes the folder. */
  stop(): Promise<void>;
}

export interface TestStackOptions {
  env?: NodeJS.ProcessEnv;
  workers?: number;
  /** The `apps` folder of another built checkout, to run in place of this one's. */
  apps?: string;
  /** For a test that stops Postgres or changes the whole server. Other stacks get a database in the shared one. */
  ownPostgres?: boolean;
}

/** The real stack, from the built apps, in a folder of its own. */
export async function startTestStack(options: TestStackOptions = {}): Promise<TestStack> {
  // Another checkout cannot use the shared template, which has this checkout's migrations.
  const shared = hasSharedPostgres() && !options.ownPostgres && !options.apps;
  const databaseUrl = shared ? await createDatabase() : undefined;
  const dataDir = await mkdtemp(join(tmpdir(), "penstock-stack-"));
  const remove = (): Promise<void> => rm(dataDir, { recursive: true, force: true });
  const stack = await startStack({
    dataDir,
    port: 0,
    databaseUrl,
    workers: options.workers,
    env: { ...testEnv(), ...options.env },
    bundleOf: (name) => bundleOf(name, options.apps),
    // Its sentences are in logs() too.
    log: () => undefined,
    onOutput: (name, line) => name === "postgres" && noteDeadlock(line),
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
