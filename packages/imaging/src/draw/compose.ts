import type { FocalPoint } from "@penstock/contracts";
import type { OverlayOptions } from "sharp";
import { dropOpaqueAlpha, fromRaster, type Raster, toRaster } from "../pixels/raster.ts";
import { sameSize } from "../pixels/size.ts";
import type { Layout } from "../plan/layout.ts";
import { cropAround } from "./crop.ts";

const TRANSPARENT = "#ffffff00";

interface Composition {
  layout: Layout;
  focus: FocalPoint;
  /** As #rrggbbaa. */
  background?: string;
  watermark?: OverlayOptions;
}

/** Crops the scaled picture and puts it on its canvas, over the background and under the watermark. */
export async function compose(scaled: Raster, composition: Composition): Promise<Raster> {
  const { layout, focus, background, watermark } = composition;
  const { canvas, visible } = layout;
  const padded = !sameSize(canvas, visible);
  const showsBackground = background !== undefined && (padded || scaled.channels === 4);
  if (!padded && sameSize(scaled, visible) && !showsBackground && !watermark) return scaled;

  const pipeline = fromRaster(scaled).extract(cropAround(layout, focus));
  const layers: OverlayOptions[] = [];
  const solid = background?.endsWith("ff") ? background : undefined;
  if (solid) pipeline.flatten({ background: solid });
  else if (showsBackground) {
    layers.push({ input: { create: { ...canvas, channels: 4, background } }, blend: "dest-over" });
  }
  if (padded) {
    const [across, down] = [(canvas.width - visible.width) / 2, (canvas.height - visible.height) / 2];
    pipeline.extend({
      left: Math.floor(across),
      right: Math.ceil(across),
      top: Math.floor(down),
      bottom: Math.ceil(down),
      background: solid ?? TRANSPARENT,
    });
  }
  if (watermark) layers.push(watermark);
  pipeline.composite(layers);
  if (solid || (scaled.channels === 3 && !padded)) pipeline.removeAlpha();
  return dropOpaqueAlpha(await toRaster(pipeline));
}
