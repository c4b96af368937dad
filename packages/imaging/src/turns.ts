export interface TurnRequest {
  tenant: string;
  /** How many pixels the work may hold at once. */
  pixels: number;
  signal?: AbortSignal;
}

export interface Turns {
  /** Runs `work` once a core and its pixels are free. The tenant with the least running goes first, and equals rotate. */
  take<T>(request: TurnRequest, work: () => Promise<T>): Promise<T>;
  /** From within a turn, runs steps on its core and on any core that nobody is waiting for. */
  spread<T>(steps: (() => Promise<T>)[], signal?: AbortSignal): Promise<T[]>;
}

interface Waiter {
  pixels: number;
  start(): void;
}

export function createTurns(capacity: { cores: number; pixels: number }): Turns {
  /** In the order of the tenants' next turns. */
  const waiting = new Map<string, Set<Waiter>>();
  const running = new Map<string, number>();
  let busyCores = 0;
  let heldPixels = 0;

  function admit(): void {
    const share = (tenant: string): number => running.get(tenant) ?? 0;
    for (;;) {
      const [first] = [...waiting].sort(([a], [b]) => share(a) - share(b));
      if (!first) return;
      const [tenant, queue] = first;
      const [next] = queue;
      // Work that does not fit yet holds the line, or small images would keep a large one out for ever.
      if (next && !fits(next)) return;
      waiting.delete(tenant);
      if (!next) continue;
      queue.delete(next);
      if (queue.size > 0) waiting.set(tenant, queue);
      count(tenant, 1);
      busyCores++;
      heldPixels += next.pixels;
      next.start();
    }
  }

  function count(tenant: string, change: number): void {
    const turns = (running.get(tenant) ?? 0) + change;
    if (turns === 0) running.delete(tenant);
    else running.set(tenant, turns);
  }

  function fits({ pixels }: Waiter): boolean {
    return busyCores === 0 || (busyCores < capacity.cores && heldPixels + pixels <= capacity.pixels);
  }

  function release(pixels: number): void {
    busyCores--;
    heldPixels -= pixels;
    admit();
  }

  function wait({ tenant, pixels, signal }: TurnRequest): Promise<void> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const queue = waiting.get(tenant) ?? new Set();
      const waiter = {
        pixels,
        start(): void {
          signal?.removeEventListener("abort", leave);
          resolve();
        },
      };
      function leave(): void {
        queue.delete(waiter);
        reject(signal?.reason);
        admit();
      }
      signal?.addEventListener("abort", leave, { once: true });
      waiting.set(tenant, queue.add(waiter));
      admit();
    });
  }

  return {
    async take(request, work) {
      await wait(request);
      try {
        return await work();
      } finally {
        count(request.tenant, -1);
        release(request.pixels);
      }
    },

    async spread<T>(steps: (() => Promise<T>)[], signal?: AbortSignal) {
      const results: T[] = [];
      const left = steps.map((step, index) => async () => {
        signal?.throwIfAborted();
        results[index] = await step();
      });
      const errors: unknown[] = [];
      const borrowed: Promise<void>[] = [];

      async function runNext(): Promise<void> {
        try {
          await left.shift()?.();
        } catch (error) {
          errors.push(error);
          left.length = 0;
        }
      }

      async function borrowCore(): Promise<void> {
        busyCores++;
        while (left.length > 0 && waiting.size === 0) await runNext();
        release(0);
      }

      while (left.length > 0) {
        const own = runNext();
        while (left.length > 0 && waiting.size === 0 && busyCores < capacity.cores)
          borrowed.push(borrowCore());
        await own;
      }
      // Even after a failure, the turn lasts until its last step has let go of the pixels.
      await Promise.all(borrowed);
      if (errors.length > 0) throw errors[0];
      return results;
    },
  };
}
