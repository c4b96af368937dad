import { setTimeout as sleep } from "node:timers/promises";
import type { Log, Starting } from "./child.ts";
import { BRIEF_STOP_MS, STOP_BY_ROLE } from "./deadlines.ts";
import type { Role } from "./watchdog.ts";

const FIRST_DELAY_MS = 100;
const MAX_DELAY_MS = 5000;
/** A process that lasted this long was healthy, and is replaced at once. */
const HEALTHY_MS = 10_000;

/** Spawns the part's process, unless the stack is stopping, and waits until it is ready. */
export type SpawnPart = (spawn: () => Starting) => Promise<void>;

/** A part is a service or a server, which the supervisor restarts whenever its process ends. */
export interface PartPlan {
  name: string;
  role: Role;
  start(spawnPart: SpawnPart): Promise<void>;
  /** Called after each start, the first included. */
  onReady(pid: number): void;
}

export interface Part {
  /** Rejects if the first start fails. A restart is tried again until it succeeds. */
  started: Promise<void>;
  stop(): Promise<void>;
}

/** Keeps one process of the stack running until `stopping` is aborted. */
export function runPart(plan: PartPlan, stopping: AbortSignal, log: Log): Part {
  let child: Starting | undefined;
  let ready = false;

  const start = async (): Promise<void> => {
    ready = false;
    await plan.start((spawn) => {
      stopping.throwIfAborted();
      child = spawn();
      return child.ready;
    });
    ready = true;
    if (child?.process.pid) plan.onReady(child.process.pid);
  };

  const restartForEver = async (): Promise<void> => {
    let delayMs = FIRST_DELAY_MS;
    for (;;) {
      const since = Date.now();
      const how = await child?.ended;
      if (stopping.aborted) return;
      if (ready) log(`${plan.name} ended (${how}). Starting it again.`);
      if (Date.now() - since > HEALTHY_MS) delayMs = FIRST_DELAY_MS;
      try {
        await sleep(delayMs, undefined, { signal: stopping });
        await start();
      } catch (error) {
        if (!stopping.aborted) log((error as Error).message);
      }
      delayMs = Math.min(delayMs * 2, MAX_DELAY_MS);
    }
  };

  const started = start();
  const finished = started.then(restartForEver, () => undefined);
  return {
    started,
    async stop(): Promise<void> {
      const { signal, deadlineMs } = STOP_BY_ROLE[plan.role];
      await child?.stop(signal, ready ? deadlineMs : BRIEF_STOP_MS);
      await finished;
    },
  };
}
