import { availableParallelism } from "node:os";

/** Of a source's time in the backlog. An item lingers twice, to record its objects and to end. */
const LINGER_SHARE = 1 / 6;
const MAX_LINGER_MS = 250;

/** Each tenant's sources that have been read, and whose outputs are not yet written. */
export interface Backlog {
  /** Counts a source against its tenant while `work` runs. */
  holding<T>(tenantId: string, source: Buffer, work: () => Promise<T>): Promise<T>;
  bytes(tenantId: string): number;
  /** While a tenant's sources queue for the renderer, its writes can wait for company and leave no core idle. */
  lingerMs(tenantId: string): number;
}

export function createBacklog(): Backlog {
  const longFrom = 3 * availableParallelism();
  const held = new Map<string, { sources: number; bytes: number }>();
  let lastHeldMs = 0;

  return {
    holding(tenantId, source, work) {
      const start = performance.now();
      const own = held.get(tenantId) ?? { sources: 0, bytes: 0 };
      held.set(tenantId, own);
      own.sources++;
      own.bytes += source.length;
      return work().finally(() => {
        own.bytes -= source.length;
        if (--own.sources === 0) held.delete(tenantId);
        lastHeldMs = performance.now() - start;
      });
    },
    bytes: (tenantId) => held.get(tenantId)?.bytes ?? 0,
    lingerMs: (tenantId) =>
      (held.get(tenantId)?.sources ?? 0) > longFrom ? Math.min(LINGER_SHARE * lastHeldMs, MAX_LINGER_MS) : 0,
  };
}
