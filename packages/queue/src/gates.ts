import { randomUUID } from "node:crypto";
import type { Kind } from "@penstock/contracts";
import type { Connection } from "./connection.ts";
import { ACQUIRE, RELEASE } from "./gate-scripts.ts";
import { gateKeys } from "./keys.ts";
import { readySet } from "./ready-set.ts";

/** How long a process goes without asking a gate that had no limit. */
const UNLIMITED_FOR_MS = 200;

/** How long to close a gate whose other side says "too many" without saying for how long. */
export const DEFAULT_THROTTLE_MS = 1000;

/** Amounts by the name of their meter, such as `requests` or `tokens`. */
type Metered = Partial<Record<string, number>>;

/** The limits of a host or a provider, shared by all workers and given to tenants in the order in which they came. */
interface Gate {
  name: string;
  concurrency?: number;
  perMinute?: Metered;
}

/** What happened to the request that a permit was for. */
export interface PermitUse {
  /** What it really cost, where that differs from the estimate. */
  used?: Metered;
  /** Limits per minute as the other side stated them. */
  readings?: Partial<Record<string, { limit: number; remaining: number; resetMs?: number }>>;
  /** The other side asked to be left alone. */
  closeMs?: number;
}

export interface Permit {
  /** Without `use`, no request was made and the costs are refunded. A later call without `use` does nothing. Never rejects. */
  release(use?: PermitUse): Promise<void>;
}

export interface Gates {
  acquire(gate: Gate, tenantId: string, costs?: Metered): Promise<Permit | { waitMs: number }>;
  close(): void;
}

interface Ask {
  permit: string;
  concurrency: number | undefined;
  perMinute: Metered;
  costs: Metered;
  /** Whether answers may state limits. */
  learns: boolean;
}

/** ACQUIRE's reply, which RELEASE is given back whole. */
interface Grant {
  waitMs?: number;
  unlimited?: boolean;
}

const showsLimit = (use: PermitUse | undefined): boolean =>
  use?.closeMs !== undefined || Object.values(use?.readings ?? {}).some(Boolean);

/** A dead worker's permits come free after `leaseMs`. */
export function openGates(redis: Connection, kind: Kind, leaseMs: number): Gates {
  const ready = readySet(redis, kind);
  /** Each permit's id, and the key of the set that it is in. */
  const held = new Map<string, string>();
  const renewal = setInterval(() => {
    for (const [permit, key] of held) redis.zadd(key, "XX", "INCR", leaseMs / 4, permit).catch(() => {});
  }, leaseMs / 4);

  /** The last grant of each gate that has no limit, configured or stated, as a local model's has none. */
  const unlimited = new Map<string, { grant: Grant; until: number; asking?: boolean }>();

  async function report(name: string, ask: Ask, grant: Grant, use: PermitUse | undefined): Promise<void> {
    if (showsLimit(use)) unlimited.delete(name);
    const told = {
      grant,
      used: use && (use.used ?? {}),
      readings: use?.readings ?? {},
      closeMs: use?.closeMs,
      ...ask,
    };
    await RELEASE(redis, gateKeys(name), [JSON.stringify(told)])
      .then(([next]) => (next ? ready.wake(next) : undefined))
      // With Redis away the permit expires by itself.
      .catch(() => {});
  }

  /** A permit for a gate that has no limit. Redis hears of it only if its answer shows that there is a limit after all. */
  function freePass(name: string, ask: Ask, grant: Grant): Permit {
    return {
      async release(use) {
        if (showsLimit(use)) await report(name, ask, grant, use);
      },
    };
  }

  return {
    async acquire({ name, concurrency, perMinute = {} }, tenant, costs) {
      const ask: Ask = {
        permit: randomUUID(),
        concurrency,
        perMinute,
        costs: costs ?? {},
        learns: costs !== undefined,
      };
      const recent = unlimited.get(name);
      if (recent) {
        // One call asks again before the time is up, or all of those that start together would.
        const leftMs = recent.until - Date.now();
        if (leftMs > (recent.asking ? 0 : UNLIMITED_FOR_MS / 2)) return freePass(name, ask, recent.grant);
        recent.asking = true;
      }

      const keys = gateKeys(name);
      const grant: Grant = JSON.parse(
        await ACQUIRE(redis, keys, [JSON.stringify({ tenant, leaseMs, ...ask })]),
      );
      if (grant.unlimited && ask.learns) unlimited.set(name, { grant, until: Date.now() + UNLIMITED_FOR_MS });
      else unlimited.delete(name);
      if (grant.waitMs !== undefined) return { waitMs: grant.waitMs };

      held.set(ask.permit, keys[1]);
      return {
        async release(use) {
          if (held.delete(ask.permit)) await report(name, ask, grant, use);
        },
      };
    },
    close: () => clearInterval(renewal),
  };
}
