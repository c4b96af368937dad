import { once, setMaxListeners } from "node:events";
import { type ServiceName, type ServiceReady, SHUTDOWN_DEADLINE_MS } from "@penstock/contracts";
import type * as z from "zod";
import { ConfigError, readEnv, type ServiceEnv } from "./config.ts";
import { listen } from "./listen.ts";
import { createLog, type Log } from "./log.ts";
import { type Checks, createOpsServer } from "./ops-server.ts";
import { startTelemetry } from "./telemetry.ts";
import { within } from "./timing.ts";

const FLUSH_MS = 2000;

export interface Service<Config> {
  config: Config;
  log: Log;
  /** Aborted when the service is asked to stop. */
  stopping: AbortSignal;
}

export interface Started {
  url?: string;
  checks: Checks;
  stop(): Promise<void>;
}

function stopRequest(): AbortSignal {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  // "disconnect": the supervisor that started this process has died.
  for (const event of ["SIGTERM", "SIGINT", "disconnect"]) process.on(event, () => controller.abort());
  if (process.connected === false) controller.abort();
  return controller.signal;
}

/** The life of a service's process: configuration, telemetry, health, and a shutdown with a deadline. */
export async function runService<Config extends ServiceEnv>(
  name: ServiceName,
  schema: z.ZodType<Config>,
  start: (service: Service<Config>) => Promise<Started>,
): Promise<never> {
  const log = createLog(name);
  const crash = (error: unknown): never => {
    if (error instanceof ConfigError) log.fatal(error.message);
    else log.fatal({ err: error }, "crashed");
    process.exit(1);
  };
  process.on("uncaughtException", crash);
  const stopping = stopRequest();
  const stopRequested = stopping.aborted ? Promise.resolve() : once(stopping, "abort");

  try {
    const config = readEnv(schema);
    log.level = config.PENSTOCK_LOG_LEVEL;
    const telemetry = await startTelemetry(name, log);
    let started: Started | undefined;
    const ops = createOpsServer(
      () => (stopping.aborted ? undefined : started?.checks),
      telemetry.serveMetrics,
    );
    const opsUrl = await listen(ops, config.PENSTOCK_HOST, config.PENSTOCK_OPS_PORT);

    started = await Promise.race([start({ config, log, stopping }), stopRequested.then(() => undefined)]);
    if (started) {
      const ready: ServiceReady = { opsUrl, url: started.url };
      log.info(ready, "ready");
      if (process.connected) process.send?.(ready);
      await stopRequested;
      if (!(await within(SHUTDOWN_DEADLINE_MS - 2 * FLUSH_MS, started.stop())))
        log.warn("could not finish in time; rescue will take over what is left");
    }
    await within(
      FLUSH_MS,
      telemetry.stop().catch((error: unknown) => log.warn({ err: error }, "could not export the last spans")),
    );
    log.info("stopped");
    return process.exit(0);
  } catch (error) {
    return crash(error);
  }
}
