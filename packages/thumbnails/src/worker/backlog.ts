/** Each tenant's sources that have been read, and whose outputs are not yet written. */
export interface Backlog {
  /** Counts a source against its tenant while `work` runs. */
  holding<T>(tenantId: string, source: Buffer, work: () => Promise<T>): Promise<T>;
  bytes(tenantId: string): number;
}

export function createBacklog(): Backlog {
  const held = new Map<string, number>();
  const bytes = (tenantId: string): number => held.get(tenantId) ?? 0;
  return {
    bytes,
    holding(tenantId, source, work) {
      held.set(tenantId, bytes(tenantId) + source.length);
      return work().finally(() => {
        held.set(tenantId, bytes(tenantId) - source.length);
        if (bytes(tenantId) === 0) held.delete(tenantId);
      });
    },
  };
}
