import type { MakeRoom } from "@penstock/outbound";
import { LRUCache } from "lru-cache";
import type { ImageAttempt } from "../attempt.ts";
import type { Body, BodyMemory } from "./body-memory.ts";

/** An attempt keeps its slot through a wait this short, so that quick hosts are not read far ahead of the renderer. */
const PATIENCE_MS = 250;
const REMEMBERED = 10_000;
const REMEMBER_SLOW_MS = 120_000;

/** Moves the attempts that wait for slow hosts out of their slots, which rendering needs. */
export interface SlowHosts {
  /** Runs a wait for the host of `lane`. A body that it reads must ask `makeRoom`, and counts until the attempt ends. */
  waitFor<T>(attempt: ImageAttempt, lane: string, wait: (makeRoom: MakeRoom) => Promise<T>): Promise<T>;
  /** Waits for another attempt's result. That includes its rendering, and so says nothing about the host. */
  waitBehindAnother<T>(attempt: ImageAttempt, lane: string, result: Promise<T>): Promise<T>;
  /** Whether one more request to this host would probably only join the tenant's bodies that wait for memory. */
  isBackedUp(tenantId: string, lane: string): boolean;
}

export function watchSlowHosts(memory: BodyMemory): SlowHosts {
  const slowTenants = new LRUCache<string, true>({ max: REMEMBERED, ttl: REMEMBER_SLOW_MS });
  const quickHosts = new LRUCache<string, true>({ max: REMEMBERED });
  /** The attempts that have left their slots, each with the memory of its last source. */
  const bodies = new WeakMap<ImageAttempt, Body>();

  /** Otherwise each of a tenant's many requests that hang would take a slot for a while first. */
  const expectsSlow = (tenantId: string, lane: string): boolean =>
    slowTenants.has(tenantId) && !quickHosts.has(`${tenantId} ${lane}`);

  /** An attempt stays in its slot if there is no room elsewhere for it, or for the `bytes` that it is reading. */
  function leaveSlot(attempt: ImageAttempt, bytes: number): void {
    if (bodies.has(attempt)) return;
    const body = memory.open(attempt.item.tenantId);
    if (body.tryResize(bytes) && attempt.slot.leave()) {
      bodies.set(attempt, body);
      void attempt.ended.then(body.release);
    } else body.release();
  }

  return {
    isBackedUp: (tenantId, lane) => memory.isWaiting(tenantId) && expectsSlow(tenantId, lane),
    waitBehindAnother(attempt, lane, result) {
      const patienceMs = expectsSlow(attempt.item.tenantId, lane) ? 0 : PATIENCE_MS;
      const timer = setTimeout(() => leaveSlot(attempt, 0), patienceMs);
      return result.finally(() => clearTimeout(timer));
    },
    async waitFor(attempt, lane, wait) {
      const { tenantId } = attempt.item;
      const host = `${tenantId} ${lane}`;
      let bodyBytes = 0;
      let slow = false;
      if (expectsSlow(tenantId, lane)) leaveSlot(attempt, 0);
      const timer = setTimeout(() => {
        slow = true;
        slowTenants.set(tenantId, true);
        quickHosts.delete(host);
        leaveSlot(attempt, bodyBytes);
      }, PATIENCE_MS);

      try {
        return await wait((bytes) => {
          bodyBytes = bytes;
          const body = bodies.get(attempt);
          return body && !body.tryResize(bytes) ? body.resize(bytes) : undefined;
        });
      } finally {
        clearTimeout(timer);
        if (slow) slowTenants.set(tenantId, true);
        else quickHosts.set(host, true);
      }
    },
  };
}
