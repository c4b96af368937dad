import { setTimeout as sleep } from "node:timers/promises";

/** Waits for `ms`, or until the signal if that is sooner. */
export async function pause(ms: number, signal?: AbortSignal): Promise<void> {
  await sleep(ms, undefined, { signal }).catch(() => {});
}

/** Waits for `work`, but no longer than `ms`. False if the time ran out. */
export async function within(ms: number, work: Promise<unknown>): Promise<boolean> {
  const done = new AbortController();
  return Promise.race([work.then(() => true), pause(ms, done.signal).then(() => false)]).finally(() =>
    done.abort(),
  );
}

/** Asks `look` until it says true. False if the time runs out or the signal aborts first. */
export async function comesTrue(
  ms: number,
  signal: AbortSignal,
  look: () => Promise<boolean>,
): Promise<boolean> {
  for (const deadline = Date.now() + ms; !(await look()); await pause(50, signal)) {
    if (signal.aborted || Date.now() > deadline) return false;
  }
  return true;
}

export interface Duty {
  stop(): Promise<void>;
}

/** Runs `work` now, and again `intervalMs` after each run ends. */
export function repeat(
  intervalMs: number,
  work: () => Promise<unknown>,
  onError: (error: unknown) => void,
): Duty {
  const stopping = new AbortController();
  const loop = (async () => {
    while (!stopping.signal.aborted) {
      await work().catch(onError);
      await pause(intervalMs, stopping.signal);
    }
  })();
  return {
    stop: () => {
      stopping.abort();
      return loop;
    },
  };
}

/** One duty that stops all of these. */
export function together(duties: Duty[]): Duty {
  return {
    async stop() {
      await Promise.all(duties.map((duty) => duty.stop()));
    },
  };
}
