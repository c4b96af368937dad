import type { FocalPoint, Preset, Result } from "@penstock/contracts";
import type { Renderer, Rendering } from "@penstock/imaging";
import { LRUCache } from "lru-cache";
import type { ImageAttempt } from "./attempt.ts";
import type { Sources } from "./sources.ts";

const WATERMARK_CACHE_BYTES = 64 * 1024 * 1024;

export interface Order {
  preset: Preset;
  focalPoint: FocalPoint | undefined;
  only: Set<string>;
}

/** Renders for an attempt, with its tenant's watermarks. */
export type Render = (attempt: ImageAttempt, source: Buffer, order: Order) => Promise<Result<Rendering>>;

export function attemptRenderer(renderer: Renderer, sources: Sources): Render {
  const cache = new LRUCache<string, Buffer>({
    maxSize: WATERMARK_CACHE_BYTES,
    sizeCalculation: (bytes) => bytes.length,
  });

  /** Leaves out one that is gone: the renderer refuses only if an output that is wanted needs it. */
  async function readWatermarks(attempt: ImageAttempt, { variants }: Preset): Promise<Map<string, Buffer>> {
    const watermarks = new Map<string, Buffer>();
    for (const id of Object.values(variants).flatMap((variant) => variant.watermark?.upload ?? [])) {
      const key = `${attempt.item.tenantId} ${id}`;
      const bytes = cache.get(key) ?? (await sources.readUpload(attempt, id));
      if (!bytes) continue;
      cache.set(key, bytes);
      watermarks.set(id, bytes);
    }
    return watermarks;
  }

  return async (attempt, source, order) => {
    const { item, signal, stage } = attempt;
    const watermarks = await readWatermarks(attempt, order.preset);
    const rendered = await renderer.render({
      ...order,
      source,
      watermarks,
      // The renderer takes each name's images in order, so a small batch needs its own to pass its tenant's backlog.
      tenant: attempt.small ? `${item.tenantId} small` : item.tenantId,
      signal,
      stage,
    });
    signal.throwIfAborted();
    return rendered;
  };
}
