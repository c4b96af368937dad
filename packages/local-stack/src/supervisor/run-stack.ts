import { setTimeout as sleep } from "node:timers/promises";
import { SERVICES, type ServiceName } from "@penstock/contracts";
import { type Child, type Log, requireSuccess } from "../processes/child.ts";
import { BRIEF_STOP_MS, SERVICE_START_MS } from "../processes/deadlines.ts";
import { type Part, type PartPlan, runPart } from "../processes/part.ts";
import type { Watchdog } from "../processes/watchdog.ts";
import { type Server, spawnServer } from "../servers/server.ts";
import type { BundleName } from "../services/bundles.ts";
import { type Script, servicePlan, spawnScript } from "../services/service-plan.ts";
import { StackError } from "../stack-error.ts";
import type { StackInfo } from "../stack-info.ts";
import type { PreparedStack } from "./prepare-stack.ts";

interface RunOptions {
  workers: number;
  bundleOf(name: BundleName): string;
  watchdog: Watchdog;
  stopping: AbortSignal;
  log: Log;
  onOutput(name: string, line: string): void;
}

export interface RunningStack {
  started: Promise<void>;
  /** Stops the services and then the servers. The caller aborts `stopping` first. */
  stop(): Promise<void>;
}

/** Starts every part at once: the services wait by themselves until the database is migrated. */
export function runStack(stack: PreparedStack, options: RunOptions): RunningStack {
  const { watchdog, stopping, log, onOutput } = options;
  const { info } = stack;
  const script = (name: BundleName): Script => ({
    entry: options.bundleOf(name),
    env: stack.env,
    watchdog,
    onLine: (line) => onOutput(name, line),
  });
  const run = (plan: PartPlan): Part => runPart(plan, stopping, log);

  const runServer = (name: "postgres" | "redis", server: Server, index: number): Part =>
    run({
      name,
      role: "server",
      start: (spawnPart) =>
        server.start((command) =>
          spawnPart(() => spawnServer(command, watchdog, (line) => onOutput(name, line))),
        ),
      onReady(pid): void {
        info.servers = replaced(info.servers, index, { name, pid });
      },
    });
  const runService = (name: ServiceName, index: number): Part =>
    run(
      servicePlan(
        name,
        script(name),
        name === "ingest" ? stack.api : { port: 0, movable: false },
        (pid, ready) => {
          info.services = replaced(info.services, index, { name, pid, opsUrl: ready.opsUrl });
          info.url = ready.url ?? info.url;
        },
      ),
    );

  const postgres = stack.postgres && runServer("postgres", stack.postgres, 0);
  const redis = runServer("redis", stack.redis, postgres ? 1 : 0);
  const copies = (name: ServiceName): ServiceName[] =>
    Array(name.endsWith("-worker") ? options.workers : 1).fill(name);
  const services = SERVICES.flatMap(copies).map(runService);

  let migration: Child | undefined;
  const migrated = Promise.resolve(postgres?.started).then(() => {
    stopping.throwIfAborted();
    migration = spawnScript(script("migrate"));
    return requireSuccess(migration, "Migrating the database");
  });
  const overdue = async (): Promise<never> => {
    await Promise.all([migrated, redis.started]);
    await sleep(SERVICE_START_MS, undefined, { signal: stopping });
    throw new StackError("start_failed", `The services were not ready after ${SERVICE_START_MS / 1000} s.`);
  };
  const ready = Promise.all([migrated, redis.started, ...services.map((service) => service.started)]);

  return {
    started: Promise.race([ready, overdue()]).then(() => createDefaultTenant(info, stopping)),
    async stop(): Promise<void> {
      await Promise.all([
        migration?.stop("SIGTERM", BRIEF_STOP_MS),
        ...services.map((service) => service.stop()),
      ]);
      await Promise.all([postgres?.stop(), redis.stop()]);
    },
  };
}

/** Returns a changed copy, so that a caller who kept the old list can compare the two. */
function replaced<T>(list: T[], index: number, value: T): T[] {
  return Object.assign([...list], { [index]: value });
}

async function createDefaultTenant({ url, adminKey }: StackInfo, signal: AbortSignal): Promise<void> {
  const response = await fetch(`${url}/v1/tenants`, {
    method: "POST",
    headers: { authorization: `Bearer ${adminKey}`, "content-type": "application/json", connection: "close" },
    body: JSON.stringify({ id: "default" }),
    signal,
  });
  const answer = await response.text();
  if (response.ok || response.status === 409) return;
  throw new StackError(
    "start_failed",
    `The default tenant could not be created (${response.status}): ${answer}`,
  );
}
