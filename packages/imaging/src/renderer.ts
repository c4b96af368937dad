import type { Result } from "@penstock/contracts";
import sharp from "sharp";
import { render } from "./render.ts";
import type { Rendering, RenderRequest } from "./request.ts";
import { createScheduler } from "./scheduler.ts";

/** Enough for every core to work on a camera's photo. A larger image takes the share of several cores. */
const PIXELS_PER_CORE = 40_000_000;

export interface Renderer {
  /** A source that cannot work is a refusal. A failure of ours, such as running out of memory, throws. */
  render(request: RenderRequest): Promise<Result<Rendering>>;
  /** Resolves when the renders that have been asked for have ended. */
  close(): Promise<void>;
}

export function createRenderer(options: { maxPixels: number; concurrency: number }): Renderer {
  // One image per core is faster than one image across cores. No operation repeats, so a cache cannot help.
  sharp.concurrency(1);
  sharp.cache(false);

  const { maxPixels, concurrency } = options;
  const scheduler = createScheduler({ cores: concurrency, pixels: concurrency * PIXELS_PER_CORE });
  const unfinished = new Set<Promise<unknown>>();

  return {
    render(request) {
      const rendering = render(request, scheduler, maxPixels).finally(() => unfinished.delete(rendering));
      unfinished.add(rendering);
      return rendering;
    },
    async close() {
      await Promise.allSettled(unfinished);
    },
  };
}
