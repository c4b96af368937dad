import type { OverlayOptions } from "sharp";
import { dropOpaqueAlpha, fromRaster, type Raster, toRaster } from "../pixels/raster.ts";
import { sameSize } from "../pixels/size.ts";
import type { Layout } from "../plan/layout.ts";
import type { EffectiveRecipe } from "../plan/recipe.ts";
import { cropAround } from "./crop.ts";
import type { Picture } from "./pictures.ts";
import { placeWatermark } from "./watermark.ts";

const TRANSPARENT = "#ffffff00";

/** Scales and crops the picture, and puts it on its canvas, over the background and under the watermark. */
export async function compose(
  picture: Picture,
  recipe: EffectiveRecipe,
  layout: Layout,
  mark?: Raster,
): Promise<Raster> {
  const { background, crop, watermark } = recipe;
  const scaled = await picture.at(layout.scaled);
  const { canvas, visible } = layout;
  const padded = !sameSize(canvas, visible);
  const showsBackground = background !== undefined && (padded || scaled.channels === 4);
  if (!padded && sameSize(scaled, visible) && !showsBackground && !mark) return scaled;

  const pipeline = fromRaster(scaled).extract(cropAround(layout, await picture.focus(crop)));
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
  if (mark && watermark) layers.push(await placeWatermark(mark, watermark, canvas));
  pipeline.composite(layers);
  if (solid || (scaled.channels === 3 && !padded)) pipeline.removeAlpha();
  return dropOpaqueAlpha(await toRaster(pipeline));
}
