import { addToCount } from "@penstock/contracts";

/** A tenant may hold this part of the pool's free bytes, so that some are left for the next tenant. */
const SHARE_OF_FREE = 1 / 4;

/** The memory of one source. */
export interface Body {
  /** Sets its size if there is room now. A smaller size always fits. */
  tryResize(bytes: number): boolean;
  /** Sets its size as soon as there is room. Also resolves if it is released first. */
  resize(bytes: number): Promise<void>;
  release(): void;
}

/** Bounds the memory of the sources whose attempts hold no slot. */
export interface BodyMemory {
  open(tenantId: string): Body;
  isWaiting(tenantId: string): boolean;
}

interface Holder {
  tenantId: string;
  /** Its bytes in the pool; none while it has a pass. */
  bytes: number;
  hasPass: boolean;
}

/**
 * Bodies share `poolBytes`. Those that do not fit wait for one of a few passes, each good for a body of any size.
 * Without passes, bodies that are half read could fill the pool and wait for each other for ever.
 */
export function createBodyMemory(poolBytes: number, passes: number): BodyMemory {
  const bytesOf = new Map<string, number>();
  const passesOf = new Map<string, number>();
  const waitersOf = new Map<string, number>();
  /** In the order in which they came. */
  const waiting = new Map<Holder, { bytes: number; resolve(): void }>();
  let freeBytes = poolBytes;
  let freePasses = passes;

  function setBytes(holder: Holder, bytes: number): void {
    addToCount(bytesOf, holder.tenantId, bytes - holder.bytes);
    freeBytes -= bytes - holder.bytes;
    holder.bytes = bytes;
  }

  function fits(holder: Holder, bytes: number): boolean {
    const more = bytes - holder.bytes;
    return more <= 0 || (bytesOf.get(holder.tenantId) ?? 0) + more <= freeBytes * SHARE_OF_FREE;
  }

  function stopWaiting(holder: Holder): void {
    waiting.get(holder)?.resolve();
    if (waiting.delete(holder)) addToCount(waitersOf, holder.tenantId, -1);
  }

  function setPass(holder: Holder, hasPass: boolean): void {
    const change = Number(hasPass) - Number(holder.hasPass);
    addToCount(passesOf, holder.tenantId, change);
    freePasses -= change;
    holder.hasPass = hasPass;
  }

  /** A free pass goes to the tenant that has fewest, and among equals to the body that has waited longest. */
  function serveWaiting(): void {
    const passCount = ({ tenantId }: Holder): number => passesOf.get(tenantId) ?? 0;
    while (freePasses > 0 && waiting.size > 0) {
      const next = [...waiting.keys()].reduce((best, each) =>
        passCount(each) < passCount(best) ? each : best,
      );
      setPass(next, true);
      setBytes(next, 0);
      stopWaiting(next);
    }
    for (const [holder, { bytes }] of waiting) {
      if (!fits(holder, bytes)) continue;
      setBytes(holder, bytes);
      stopWaiting(holder);
    }
  }

  return {
    isWaiting: (tenantId) => waitersOf.has(tenantId),
    open(tenantId) {
      const holder: Holder = { tenantId, bytes: 0, hasPass: false };
      let released = false;

      function tryResize(bytes: number): boolean {
        if (released || holder.hasPass) return true;
        if (!fits(holder, bytes)) return false;
        const shrinks = bytes < holder.bytes;
        setBytes(holder, bytes);
        if (shrinks) serveWaiting();
        return true;
      }

      return {
        tryResize,
        resize: (bytes) =>
          new Promise((resolve) => {
            if (tryResize(bytes)) return resolve();
            waiting.set(holder, { bytes, resolve });
            addToCount(waitersOf, tenantId, 1);
            serveWaiting();
          }),
        release() {
          released = true;
          stopWaiting(holder);
          setBytes(holder, 0);
          setPass(holder, false);
          serveWaiting();
        },
      };
    },
  };
}
