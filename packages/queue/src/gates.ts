import { randomUUID } from "node:crypto";
import type { Kind } from "@penstock/contracts";
import type { Connection } from "./connection.ts";
import { ACQUIRE, RELEASE } from "./gate-scripts.ts";
import { gateKeys } from "./keys.ts";
import { readySet } from "./ready-set.ts";

/** A dead worker's permits come free after this long. */
const PERMIT_LEASE_MS = 10_000;

/** Amounts by the name of their meter, such as `requests` or `tokens`. */
export type Metered = Partial<Record<string, number>>;

/** The limits of a host or a provider, shared by all workers and divided among tenants in turn. */
export interface Gate {
  name: string;
  concurrency?: number;
  perMinute?: Metered;
}

/** What happened to the request that a permit was for. */
export interface PermitUse {
  /** What it really cost, where that differs from the estimate. */
  used?: Metered;
  /** Limits per minute as the other side stated them. */
  readings?: Partial<Record<string, { limit: number; remaining: number }>>;
  /** The other side asked to be left alone. */
  closeMs?: number;
}

export interface Permit {
  /** Without `use`, no request was made and the costs are refunded. Only the first call counts. Never rejects. */
  release(use?: PermitUse): Promise<void>;
}

export interface Gates {
  acquire(gate: Gate, tenantId: string, costs?: Metered): Promise<Permit | { waitMs: number }>;
  close(): void;
}

export function openGates(redis: Connection, kind: Kind): Gates {
  const ready = readySet(redis, kind);
  /** Each permit's id, and the key of the set that it is in. */
  const held = new Map<string, string>();
  const renewal = setInterval(() => {
    for (const [permit, key] of held)
      redis.zadd(key, "XX", "INCR", PERMIT_LEASE_MS / 4, permit).catch(() => {});
  }, PERMIT_LEASE_MS / 4);

  return {
    async acquire({ name, concurrency, perMinute = {} }, tenant, costs) {
      const keys = gateKeys(name);
      const permit = randomUUID();
      const ask = { permit, concurrency, perMinute, costs: costs ?? {}, learns: costs !== undefined };
      const reply = await ACQUIRE(redis, keys, [
        JSON.stringify({ ...ask, tenant, leaseMs: PERMIT_LEASE_MS }),
      ]);
      const grant = JSON.parse(reply) as { waitMs?: number };
      if (grant.waitMs !== undefined) return { waitMs: grant.waitMs };

      held.set(permit, keys[1]);
      return {
        async release(use) {
          if (!held.delete(permit)) return;
          const report = {
            ...ask,
            grant,
            used: use && (use.used ?? {}),
            readings: use?.readings ?? {},
            closeMs: use?.closeMs,
          };
          await RELEASE(redis, keys, [JSON.stringify(report)])
            .then(([next]) => (next ? ready.wake(next) : undefined))
            // With Redis away the permit expires by itself.
            .catch(() => {});
        },
      };
    },
    close: () => clearInterval(renewal),
  };
}
