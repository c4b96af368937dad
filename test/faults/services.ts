import { SERVICES, type ServiceName, type ServiceReady, SHUTDOWN_DEADLINE_MS } from "@penstock/contracts";
import { serviceEnv } from "@penstock/local-stack";
import { type Child, spawnScript, starting, startWatchdog } from "@penstock/local-stack/servers";
import { bundleOf } from "@penstock/testkit/built-apps";

const WORKERS_PER_KIND = 2;

/** One service's process. Nothing restarts it but `start`, so that a crash cannot pass unseen. */
export interface ServiceProcess {
  name: ServiceName;
  pid(): number | undefined;
  isRunning(): boolean;
  /** The status of its /readyz. */
  readiness(): Promise<number>;
  start(): Promise<void>;
  signal(signal: "SIGSTOP" | "SIGCONT"): void;
  kill(): Promise<void>;
  /** Sends SIGTERM, and throws unless it ends with status 0 within the deadline. Gives the time that it took. */
  terminate(): Promise<number>;
}

export interface Services {
  all: ServiceProcess[];
  /** The first process of that name. */
  named(name: ServiceName): ServiceProcess;
  logs: string[];
  close(): Promise<void>;
}

export function prepareServices(env: NodeJS.ProcessEnv): Services {
  const watchdog = startWatchdog();
  const logs: string[] = [];

  function prepare(name: ServiceName): ServiceProcess {
    const script = {
      entry: bundleOf(name),
      env: { ...env, ...serviceEnv(name, env) },
      watchdog,
      onLine: (line: string) => void logs.push(line),
    };
    let child: Child | undefined;
    let opsUrl = "";
    return {
      name,
      pid: () => child?.process.pid,
      isRunning: () => child?.process.exitCode === null && child.process.signalCode === null,
      readiness: async () => (await fetch(`${opsUrl}/readyz`, { method: "HEAD" })).status,
      start() {
        const spawned = spawnScript(script, "ipc");
        child = spawned;
        return starting(name, spawned, (resolve) =>
          spawned.process.once("message", (message: ServiceReady) => {
            opsUrl = message.opsUrl;
            resolve();
          }),
        ).ready;
      },
      signal: (signal) => void child?.process.kill(signal),
      kill: async () => child?.stop("SIGKILL", 0),
      async terminate() {
        const since = Date.now();
        await child?.stop("SIGTERM", SHUTDOWN_DEADLINE_MS);
        if (child?.process.exitCode !== 0) throw await child?.failure(`${name} did not end well on SIGTERM`);
        return Date.now() - since;
      },
    };
  }

  const all = SERVICES.flatMap((name) =>
    Array.from({ length: name.endsWith("-worker") ? WORKERS_PER_KIND : 1 }, () => prepare(name)),
  );
  return {
    all,
    logs,
    named: (name) => all.find((each) => each.name === name) as ServiceProcess,
    async close() {
      await Promise.all(all.map((each) => each.kill()));
      await watchdog.close();
    },
  };
}
