import { addToCount } from "@penstock/contracts";

/** Each tenant's sources that have been read, and whose outputs are not yet written. */
export interface Backlog {
  /** Counts a source against its tenant while `work` runs. */
  holding<T>(tenantId: string, source: Buffer, work: () => Promise<T>): Promise<T>;
  bytes(tenantId: string): number;
}

export function createBacklog(): Backlog {
  const held = new Map<string, number>();
  return {
    bytes: (tenantId) => held.get(tenantId) ?? 0,
    holding(tenantId, source, work) {
      addToCount(held, tenantId, source.length);
      return work().finally(() => addToCount(held, tenantId, -source.length));
    },
  };
}
