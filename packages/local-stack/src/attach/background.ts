import { type Log, spawnChild } from "../processes/child.ts";
import { StackError } from "../stack-error.ts";
import type { Report } from "../supervisor/supervisor.ts";

export interface BackgroundOptions {
  dataDir: string;
  env: NodeJS.ProcessEnv;
  /** Arguments to Node for a process that calls `superviseInBackground`. */
  supervisorArgs: string[];
  /** Gets sentences for the user, such as what is being installed. */
  log: Log;
}

/**
 * Spawns a supervisor and resolves once its stack is ready, with undefined if another supervisor got there first.
 * The caller counts as a user of the stack until it dies or, having attached, calls the function that it is given.
 */
export async function startInBackground(
  options: BackgroundOptions,
): Promise<(() => Promise<void>) | undefined> {
  const child = spawnChild(process.execPath, options.supervisorArgs, {
    env: { ...options.env, PENSTOCK_DATA: options.dataDir },
    detached: true,
    stdio: ["ignore", "ignore", "pipe", "ipc"],
  });
  const supervisor = child.process;
  const disconnected = new Promise((resolve) => supervisor.once("disconnect", resolve));
  const outcome = await new Promise<Report | undefined>((resolve) => {
    supervisor.on("message", (message) => {
      const report = message as Report;
      if (report.type === "log") options.log(report.message);
      else resolve(report);
    });
    child.ended.then(() => resolve(undefined));
  });
  if (!outcome) throw await child.failure("The local stack stopped before it was ready");
  if (outcome.type === "failed") {
    await child.ended;
    if (outcome.code === "stack_running") return undefined;
    throw new StackError(outcome.code, outcome.message);
  }
  return async () => {
    // Sending fails only if the supervisor has disconnected already, which is what we wait for.
    supervisor.send("attached", () => undefined);
    await disconnected;
    supervisor.stderr?.destroy();
    supervisor.unref();
  };
}
