import type { ServiceName, ServiceReady } from "@penstock/contracts";
import { type Child, type Log, spawnChild, starting } from "../processes/child.ts";
import type { PartPlan, SpawnPart } from "../processes/part.ts";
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
  /** Whether the API may use another port if this one is taken. */
  movable: boolean;
}

export function spawnScript({ entry, env, watchdog, onLine }: Script, ...extraStdio: "ipc"[]): Child {
  // The service runs in its own session, so that Ctrl-C reaches only the supervisor, which stops it in order.
  const child = spawnChild(
    process.execPath,
    [entry],
    { env, detached: true, stdio: ["ignore", "pipe", "pipe", ...extraStdio] },
    onLine,
  );
  watchdog.watch(child.process, "service");
  return child;
}

/** A service that is restarted gets the ports that it had before. */
export function servicePlan(
  name: ServiceName,
  script: Script,
  api: ApiPort,
  onReady: (pid: number, addresses: ServiceReady) => void,
): PartPlan {
  let addresses: ServiceReady | undefined;

  const startOn = (port: number, spawnPart: SpawnPart): Promise<void> => {
    const ports = { PENSTOCK_PORT: String(port), PENSTOCK_OPS_PORT: String(portOf(addresses?.opsUrl)) };
    const env = { ...script.env, ...serviceEnv(name, script.env), ...ports };
    return spawnPart(() => {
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
    role: "service",
    async start(spawnPart): Promise<void> {
      if (addresses) return startOn(portOf(addresses.url), spawnPart);
      try {
        await startOn(api.port, spawnPart);
      } catch (error) {
        // Another stack that starts at the same moment may have taken the port since we looked.
        if (!api.movable || (await isPortFree(api.port))) throw error;
        await startOn(0, spawnPart);
      }
    },
    onReady: (pid) => addresses && onReady(pid, addresses),
  };
}

export function portOf(url: string | undefined): number {
  return url ? Number(new URL(url).port || 80) : 0;
}
