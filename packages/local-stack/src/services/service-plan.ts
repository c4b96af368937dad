import type { ServiceName, ServiceReady } from "@penstock/contracts";
import { type Child, type Log, spawnChild, starting } from "../processes/child.ts";
import { SERVICE_STOP_MS } from "../processes/deadlines.ts";
import type { Adopt, PartPlan } from "../processes/part.ts";
import type { Watchdog } from "../processes/watchdog.ts";
import { isPortFree } from "../servers/ports.ts";
import { serviceEnv } from "./service-env.ts";

export interface Script {
  entry: string;
  env: NodeJS.ProcessEnv;
  watchdog: Watchdog;
  onLine: Log;
}

export interface ApiPort {
  port: number;
  /** Whether any other will do if it is taken. */
  movable: boolean;
}

export function spawnScript({ entry, env, watchdog, onLine }: Script, ...extraStdio: "ipc"[]): Child {
  // In a session of its own, so that it gets one signal, from us, whatever the terminal sends.
  const child = spawnChild(
    process.execPath,
    [entry],
    { env, detached: true, stdio: ["ignore", "pipe", "pipe", ...extraStdio] },
    onLine,
  );
  watchdog.watch(child.process, "service");
  return child;
}

export function servicePlan(
  name: ServiceName,
  script: Script,
  api: ApiPort,
  onReady: (pid: number, addresses: ServiceReady) => void,
): PartPlan {
  let addresses: ServiceReady | undefined;

  const startOn = (port: number, adopt: Adopt): Promise<void> => {
    const ports = { PENSTOCK_PORT: String(port), PENSTOCK_OPS_PORT: String(portOf(addresses?.opsUrl)) };
    const env = { ...script.env, ...serviceEnv(name, script.env), ...ports };
    return adopt(() => {
      const child = spawnScript({ ...script, env }, "ipc");
      return starting(name, child, (resolve) =>
        child.process.once("message", (message) => {
          addresses = message as ServiceReady;
          resolve();
        }),
      );
    });
  };

  return {
    name,
    async start(adopt): Promise<void> {
      if (addresses) return startOn(portOf(addresses.url), adopt);
      try {
        await startOn(api.port, adopt);
      } catch (error) {
        // Another stack that starts at the same moment may have taken the port since we looked.
        if (!api.movable || (await isPortFree(api.port))) throw error;
        await startOn(0, adopt);
      }
    },
    onReady: (pid) => addresses && onReady(pid, addresses),
    stopSignal: "SIGTERM",
    stopDeadlineMs: SERVICE_STOP_MS,
  };
}

export function portOf(url: string | undefined): number {
  return url ? Number(new URL(url).port || 80) : 0;
}
