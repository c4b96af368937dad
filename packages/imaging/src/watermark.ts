import type { Watermark } from "@penstock/contracts";
import type { OverlayOptions } from "sharp";
import { fromRaster, type Raster, resize, toRaster } from "./raster.ts";
import { type Size, scaleBy, scaleToFit } from "./size.ts";

/** The gap between a watermark and the edges, as a share of the output's shorter side. */
const MARGIN = 0.03;

export async function placeWatermark(
  mark: Raster,
  watermark: Watermark,
  canvas: Size,
): Promise<OverlayOptions> {
  const { position, scale, opacity } = watermark;
  const size = scaleBy(mark, scaleToFit(mark, { width: scale * canvas.width, height: canvas.height }));
  const { data } = await toRaster(resize(fromRaster(mark), size).ensureAlpha());
  for (let at = 3; at < data.length; at += 4) data[at] = Math.round((data[at] ?? 0) * opacity);

  const margin = MARGIN * Math.min(canvas.width, canvas.height);
  const offset = (room: number, atStart: boolean): number => {
    const gap = Math.round(position === "centre" ? room / 2 : Math.min(margin, room / 2));
    return atStart ? gap : room - gap;
  };
  return {
    input: data,
    raw: { ...size, channels: 4 },
    left: offset(canvas.width - size.width, position.endsWith("left")),
    top: offset(canvas.height - size.height, position.startsWith("top")),
  };
}
