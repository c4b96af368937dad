import { availableParallelism } from "node:os";
import { UPLOAD_LANE } from "@penstock/db";
import type { Handler } from "@penstock/lifecycle";
import type { Gates } from "@penstock/queue";

/** No more of a tenant's items start while this much of its sources is held. */
const MAX_WAITING_BYTES = 48 * 1024 * 1024;
const RENDERER_WAIT_MS = 100;
/** Of a source's time in the renderer's queue. An item lingers twice, to record its objects and to end. */
const LINGER_SHARE = 1 / 6;
const MAX_LINGER_MS = 250;
/** After a failed write nothing starts for this long, so that an outage is not met by every item in turn. */
const STORAGE_PAUSE_MS = 2000;

export interface Admission {
  admit: Handler["admit"];
  /** Counts a source's bytes against its tenant while `work` runs. */
  holding<T>(tenantId: string, bytes: Buffer, work: () => Promise<T>): Promise<T>;
  storageFailed(): void;
  /** While sources queue for the renderer, a write can wait for company without leaving a core idle. */
  lingerMs(): number;
}

export function createAdmission(gates: Gates, hostConnections: number): Admission {
  const backlog = 3 * availableParallelism();
  let heldSources = 0;
  const heldBytes = new Map<string, number>();
  let lastHeldMs = 0;
  let storagePausedUntil = 0;

  function hold(tenantId: string, change: number): void {
    heldSources += Math.sign(change);
    const bytes = (heldBytes.get(tenantId) ?? 0) + change;
    if (bytes === 0) heldBytes.delete(tenantId);
    else heldBytes.set(tenantId, bytes);
  }

  return {
    async admit(tenantId, { lane }) {
      if (Date.now() < storagePausedUntil) return { waitMs: storagePausedUntil - Date.now() };
      if ((heldBytes.get(tenantId) ?? 0) > MAX_WAITING_BYTES) return { waitMs: RENDERER_WAIT_MS };
      if (lane === UPLOAD_LANE) return undefined;
      // Per tenant, since many shops share a CDN.
      return gates.acquire({ name: `host.${tenantId}.${lane}`, concurrency: hostConnections }, tenantId);
    },
    holding(tenantId, bytes, work) {
      const start = performance.now();
      hold(tenantId, bytes.length);
      return work().finally(() => {
        hold(tenantId, -bytes.length);
        lastHeldMs = performance.now() - start;
      });
    },
    lingerMs: () => (heldSources > backlog ? Math.min(LINGER_SHARE * lastHeldMs, MAX_LINGER_MS) : 0),
    storageFailed() {
      storagePausedUntil = Date.now() + STORAGE_PAUSE_MS;
    },
  };
}
