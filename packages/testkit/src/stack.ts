import { readdirSync, readFileSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type StackInfo, startStack } from "@penstock/local-stack";

const APPS = fileURLToPath(new URL("../../../apps", import.meta.url));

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
  options: { env?: NodeJS.ProcessEnv; workers?: number } = {},
): Promise<TestStack> {
  const dataDir = await mkdtemp(join(tmpdir(), "penstock-stack-"));
  const remove = (): Promise<void> => rm(dataDir, { recursive: true, force: true });
  // A developer's own settings must not send a test to their bucket or collector.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(PENSTOCK_(?!CACHE$)|OTEL_)/.test(name),
  );
  const stack = await startStack({
    dataDir,
    port: 0,
    workers: options.workers,
    env: { ...Object.fromEntries(inherited), PENSTOCK_ALLOW_SOURCES: "127.0.0.0/8", ...options.env },
    entryOf: (name) => join(APPS, name === "migrate" ? "ingest/dist/migrate.js" : `${name}/dist/main.js`),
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
