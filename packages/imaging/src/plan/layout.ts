import type { Recipe } from "@penstock/contracts";
import { inset, overlap, type Size, scaleBy, scaleToCover, scaleToFit } from "../pixels/size.ts";

/** WebP's limit on a side. The other formats keep to it too, so that all formats of a frame have one size. */
export const MAX_SIDE = 16_383;

/** The part of an effective recipe that decides sizes. */
type Shape = Pick<Recipe, "fit" | "aspect" | "padding">;

export interface Layout {
  /** The size of the output. */
  canvas: Size;
  /** The whole picture, at the scale at which it is shown. */
  scaled: Size;
  /** The part of `scaled` that shows, in the middle of the canvas. */
  visible: Size;
}

/** A picture too small for `width` gets a smaller canvas of the same design: it is never enlarged. */
export function layOut(picture: Size, shape: Shape, width: number): Layout {
  const natural = naturalCanvas(picture, shape);
  const height = shape.aspect ? Math.min(width / shape.aspect, MAX_SIDE) : MAX_SIDE;
  const canvas = scaleBy(natural, Math.min(1, scaleToFit(natural, { width, height })));

  const shorter = Math.min(canvas.width, canvas.height);
  const inner = inset(canvas, Math.min(Math.round(shape.padding * shorter), Math.floor((shorter - 1) / 2)));
  const fitted = shape.fit === "inside" ? inner : scaleBy(picture, scaleFor(shape, picture, inner));
  const scaled = overlap(fitted, picture);
  return { canvas, scaled, visible: overlap(scaled, inner) };
}

function scaleFor({ fit }: Shape, picture: Size, box: Size): number {
  return fit === "cover" ? scaleToCover(picture, box) : scaleToFit(picture, box);
}

/** The canvas that shows the picture at its own size. Not rounded. */
function naturalCanvas(picture: Size, shape: Shape): Size {
  const { fit, padding, aspect = 1 } = shape;
  if (fit === "inside") {
    return inset(picture, (-padding * Math.min(picture.width, picture.height)) / (1 - 2 * padding));
  }
  const inner = inset({ width: aspect, height: 1 }, padding * Math.min(aspect, 1));
  const height = 1 / scaleFor(shape, picture, inner);
  return { width: aspect * height, height };
}
