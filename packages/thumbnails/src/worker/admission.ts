import type { Handler } from "@penstock/engine";
import { UPLOAD_LANE } from "../new-items.ts";
import type { Backlog } from "./backlog.ts";
import type { HostGates } from "./hosts/host-gates.ts";
import type { SlowHosts } from "./hosts/slow-hosts.ts";

/** No more of a tenant's items start while its backlog is this large. */
const MAX_BACKLOG_BYTES = 48 * 1024 * 1024;
const RENDERER_WAIT_MS = 100;
const MEMORY_WAIT_MS = 500;
/** After a failed write nothing starts for this long, so that not every item has an attempt fail in an outage. */
const STORAGE_PAUSE_MS = 2000;

interface Admission {
  admit: Handler["admit"];
  storageFailed(): void;
}

export function createAdmission(gates: HostGates, backlog: Backlog, slowHosts: SlowHosts): Admission {
  let storagePausedUntil = 0;

  return {
    async admit(tenantId, { lane }) {
      if (Date.now() < storagePausedUntil) return { waitMs: storagePausedUntil - Date.now() };
      if (backlog.bytes(tenantId) > MAX_BACKLOG_BYTES) return { waitMs: RENDERER_WAIT_MS };
      if (lane === UPLOAD_LANE) return undefined;
      if (slowHosts.isBackedUp(tenantId, lane)) return { waitMs: MEMORY_WAIT_MS };
      return gates.ask(tenantId, lane);
    },
    storageFailed() {
      storagePausedUntil = Date.now() + STORAGE_PAUSE_MS;
    },
  };
}
