import type { FocalPoint } from "@penstock/contracts";
import sharp from "sharp";
import { fromRaster, type Raster } from "../pixels/raster.ts";
import type { Region } from "../pixels/size.ts";
import type { Layout } from "../plan/layout.ts";

export const CENTRE: FocalPoint = { x: 0.5, y: 0.5 };

/** The visible part of the scaled picture, with `focus` as near its middle as the edges allow. */
export function cropAround({ scaled, visible }: Layout, focus: FocalPoint): Region {
  const start = (share: number, whole: number, part: number): number =>
    Math.max(0, Math.min(whole - part, Math.round(share * whole - part / 2)));
  return {
    left: start(focus.x, scaled.width, visible.width),
    top: start(focus.y, scaled.height, visible.height),
    ...visible,
  };
}

/** Asks libvips for the point where edges, skin and strong colour draw the eye. */
export async function findAttention(raster: Raster): Promise<FocalPoint> {
  // libvips searches only when it crops, and smooths in proportion to what it keeps, so one pixel is cut off.
  const kept = raster.width > raster.height ? { width: raster.width - 1 } : { height: raster.height - 1 };
  const { width, height } = { ...raster, ...kept };
  if (height === 0) return CENTRE;
  const { info } = await fromRaster(raster)
    .resize(width, height, { position: sharp.strategy.attention })
    .raw()
    .toBuffer({ resolveWithObject: true });
  const { attentionX, attentionY } = info;
  // libvips answers with the top left corner for a plain picture, where the centre is the better choice.
  if (!attentionX && !attentionY) return CENTRE;
  // libvips names the corner of a cell in a grid of 32 by 32. Adding 1/64 gives the cell's middle.
  return { x: (attentionX ?? 0) / raster.width + 1 / 64, y: (attentionY ?? 0) / raster.height + 1 / 64 };
}
