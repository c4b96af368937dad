import { once, setMaxListeners } from "node:events";
import { createDataFolder, type DataFolder, dataFolder, saveState } from "../folder/data-folder.ts";
import { type Lock, takeLock } from "../folder/lock.ts";
import { openLogFiles } from "../folder/log-files.ts";
import type { Log } from "../processes/child.ts";
import { recordProcesses } from "../processes/leftovers.ts";
import { startWatchdog } from "../processes/watchdog.ts";
import type { BundleName } from "../services/bundles.ts";
import { stackSettings } from "../services/service-env.ts";
import { portOf } from "../services/service-plan.ts";
import { StackError } from "../stack-error.ts";
import type { StackInfo } from "../stack-info.ts";
import { type Control, type ControlOptions, createControl } from "./control.ts";
import { talkToSupervisor } from "./messages.ts";
import { prepareStack } from "./prepare-stack.ts";
import { type RunningStack, runStack } from "./run-stack.ts";

export interface StackOptions {
  dataDir: string;
  /** The API's port, or 0 for any. By default it is the last one used (at first 4000), or any if that is taken. */
  port?: number;
  /** A database for the stack to use, in place of running a Postgres of its own. */
  databaseUrl?: string;
  /** Processes for each kind of worker. */
  workers?: number;
  env: NodeJS.ProcessEnv;
  /** The path of a bundled program. */
  bundleOf(name: BundleName): string;
  /** Gets sentences for the user: what is being installed, or has been restarted. */
  log: Log;
  /** Gets each line that a service or server writes, as its log file does. */
  onOutput?(name: string, line: string): void;
}

interface Stack {
  /** Kept current as parts restart. */
  info: StackInfo;
  stop(): Promise<void>;
  /** Resolves once every process has ended, whoever stopped the stack. */
  stopped: Promise<void>;
}

/** Resolves once the stack is ready. If it rejects, nothing is left running. */
export function startStack(options: StackOptions): Promise<Stack> {
  return startControlled(options, { stopping: new AbortController() });
}

/** Rejects with the reason of `stopping` if the stack is stopped before it is ready. */
export async function startControlled(options: StackOptions, controlOptions: ControlOptions): Promise<Stack> {
  const { stopping } = controlOptions;
  const { signal } = stopping;
  // Every process of the stack listens to this signal, and there may be many workers.
  setMaxListeners(0, signal);
  const aborted = once(signal, "abort");
  const folder = dataFolder(options.dataDir);
  const control = createControl(controlOptions);
  await createDataFolder(folder);
  const lock = await lockFolder(folder, control);

  const files = openLogFiles(folder.logs);
  const log: Log = (message) => {
    files.write("stack", `${new Date().toISOString()} ${message}`);
    options.log(message);
  };
  const onOutput = (name: string, line: string): void => {
    files.write(name, line);
    options.onOutput?.(name, line);
  };
  const watchdog = startWatchdog((watched) => recordProcesses(folder, watched, log));

  let running: RunningStack | undefined;
  const start = async (): Promise<StackInfo> => {
    const prepared = await prepareStack(folder, options, { env: options.env, log });
    signal.throwIfAborted();
    const { workers = 1, bundleOf } = options;
    running = runStack(prepared, { workers, bundleOf, watchdog, stopping: signal, log, onOutput });
    await running.started;
    const { state, info } = prepared;
    await saveState(folder, { ...state, ports: { ...state.ports, api: portOf(info.url) } });
    signal.throwIfAborted();
    control.announce({ type: "ready", info, settings: stackSettings(prepared.env) });
    return info;
  };
  const started = start();
  const stopped = aborted.then(async () => {
    await running?.stop();
    await Promise.allSettled([started]);
    await watchdog.close();
    files.flush();
    await lock.release();
  });
  const stop = (): Promise<void> => {
    stopping.abort();
    return stopped;
  };

  try {
    return { info: await started, stop, stopped };
  } catch (error) {
    // A process that is stopped while it starts reports a failure, but the real cause is the stop.
    const cause = signal.aborted ? signal.reason : error;
    await stop();
    throw cause;
  }
}

/** Takes the folder's lock. If another stack holds it, waits until that one has ended, or throws once it is ready. */
async function lockFolder(folder: DataFolder, control: Control): Promise<Lock> {
  for (;;) {
    const taken = await takeLock(folder.lock, control.serve);
    if ("lock" in taken) return taken.lock;
    const answer = await talkToSupervisor(taken.owner)({ type: "look" });
    taken.owner.destroy();
    if (answer?.type !== "ready") continue;
    throw new StackError(
      "stack_running",
      `The stack in ${folder.root} is already running, at ${answer.info.url}. Stop it with: penstock down`,
    );
  }
}
