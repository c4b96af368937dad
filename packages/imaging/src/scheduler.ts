import pTimeout from "p-timeout";

/** What one render asks for: a core, and memory for the pixels that it may hold at once. */
interface Claim {
  tenant: string;
  pixels: number;
  signal?: AbortSignal;
}

/** Shares this process's cores and memory among renders. */
export interface Scheduler {
  /** Runs `work` once a core and its pixels are free. The tenant with the fewest running renders goes first. */
  run<T>(claim: Claim, work: () => Promise<T>): Promise<T>;
  /** Called inside `run`. Runs the steps on the render's core, and on idle cores while no render waits. */
  runSteps<T>(steps: (() => Promise<T>)[], signal?: AbortSignal): Promise<T[]>;
}

export function createScheduler(capacity: { cores: number; pixels: number }): Scheduler {
  /** Each tenant's waiting claims, with the functions that start them. A tenant that is served moves to the end. */
  const waiting = new Map<string, Map<Claim, () => void>>();
  const running = new Set<Claim>();
  let borrowedCores = 0;

  const hasFreeCore = (): boolean => running.size + borrowedCores < capacity.cores;
  const runningFor = (tenant: string): number => [...running].filter((each) => each.tenant === tenant).length;

  /** A render that is larger than the whole capacity runs alone. */
  function fits(claim: Claim): boolean {
    const pixels = [...running].reduce((sum, each) => sum + each.pixels, claim.pixels);
    return running.size === 0 || (hasFreeCore() && pixels <= capacity.pixels);
  }

  function startWaiting(): void {
    for (;;) {
      const [first] = [...waiting].sort(([a], [b]) => runningFor(a) - runningFor(b));
      if (!first) return;
      const [tenant, queue] = first;
      const [next] = queue.keys();
      // No render overtakes one that does not fit yet, or small images would keep a large one out for ever.
      if (next && !fits(next)) return;
      waiting.delete(tenant);
      if (!next) continue;
      running.add(next);
      queue.get(next)?.();
      queue.delete(next);
      if (queue.size > 0) waiting.set(tenant, queue);
    }
  }

  return {
    async run(claim, work) {
      const { tenant, signal } = claim;
      signal?.throwIfAborted();
      const queue = waiting.get(tenant) ?? new Map();
      const started = new Promise((resolve) => waiting.set(tenant, queue.set(claim, resolve)));
      startWaiting();
      try {
        await pTimeout(started, { milliseconds: Number.POSITIVE_INFINITY, signal });
        return await work();
      } finally {
        queue.delete(claim);
        running.delete(claim);
        startWaiting();
      }
    },

    async runSteps<T>(steps: (() => Promise<T>)[], signal?: AbortSignal) {
      const results: T[] = [];
      const errors: unknown[] = [];
      const borrowed: Promise<void>[] = [];
      let started = 0;
      const hasSteps = (): boolean => started < steps.length && errors.length === 0;
      const mayBorrow = (): boolean => hasSteps() && waiting.size === 0;

      async function runNext(): Promise<void> {
        const index = started++;
        try {
          signal?.throwIfAborted();
          results[index] = (await steps[index]?.()) as T;
        } catch (error) {
          errors.push(error);
        }
      }

      async function borrowCore(): Promise<void> {
        borrowedCores++;
        while (mayBorrow()) await runNext();
        borrowedCores--;
        startWaiting();
      }

      while (hasSteps()) {
        const own = runNext();
        while (mayBorrow() && hasFreeCore()) borrowed.push(borrowCore());
        await own;
      }
      // Even after a failure, the render keeps its claim until every step that holds pixels has ended.
      await Promise.all(borrowed);
      if (errors.length > 0) throw errors[0];
      return results;
    },
  };
}
