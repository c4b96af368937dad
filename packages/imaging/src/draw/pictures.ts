import type { FocalPoint, Result, Warning } from "@penstock/contracts";
import type { Source } from "../open/source.ts";
import { fromRaster, type Raster, toRaster } from "../pixels/raster.ts";
import { enclose, overlap, type Region, type Size, sameSize, scaleBy, scaleToFit } from "../pixels/size.ts";
import type { Frame } from "../plan/frames.ts";
import { layOut } from "../plan/layout.ts";
import type { EffectiveRecipe } from "../plan/recipe.ts";
import { CENTRE, findAttention } from "./crop.ts";
import { createLadder, type Ladder } from "./ladder.ts";
import { findSubject } from "./trim.ts";

/** A source is decoded at least this large, so that tiny widths do not spoil the placeholder or the crop. */
const PREVIEW_BOX: Size = { width: 128, height: 128 };
/** A subject usually spans more than half of its photo, so twice the size needed is a good first try. */
const TRIM_HEADROOM = 2;

/** What frames are cut from: the whole source, or what is left of it after trimming. */
export interface Picture {
  size: Size;
  at: Ladder;
  focus(crop: EffectiveRecipe["crop"]): Promise<FocalPoint>;
}

export interface Pictures {
  /** The source at the largest size that any frame needs. */
  decoded: Raster;
  whole: Picture;
  trimmed: Picture;
  warnings: Warning[];
}

/** Decodes for all of a preset's frames, even those with no outputs, so that a partial render gives the same bytes. */
export async function decodePictures(source: Source, frames: Frame[]): Promise<Result<Pictures>> {
  const toTrim = frames.filter(({ recipe }) => recipe.trim);
  const toKeep = frames.filter(({ recipe }) => !recipe.trim);
  const needed = enclose([
    previewSize(source),
    ...scaledSizes(source, toKeep),
    ...scaledSizes(source, toTrim).map((size) => scaleBy(size, TRIM_HEADROOM)),
  ]);

  const decodeAt = async (size: Size): Promise<Result<Pictures>> => {
    const result = await source.decode(size);
    if (!result.ok) return result;
    const { warnings = [], ...decoded } = result.value;
    const whole = createPicture(decoded, source, toKeep);
    if (toTrim.length === 0) return { ok: true, value: { decoded, whole, trimmed: whole, warnings } };

    const subject = findSubject(decoded);
    const inSource = scaleBy(subject, source.width / decoded.width);
    const tooSmall = scaledSizes(inSource, toTrim).some((each) => scaleToFit(each, subject) < 1);
    if (tooSmall && !sameSize(size, source)) return decodeAt(source);
    const cut = await toRaster(fromRaster(decoded).extract(subject));
    const trimmed = createPicture(cut, cut, toTrim, (point) => within(subject, decoded, point));
    return { ok: true, value: { decoded, whole, trimmed, warnings } };
  };
  return decodeAt(overlap(needed, source));
}

/** The box that a drawing with no size of its own must cover to be sharp in every frame. */
export function drawingBox(frames: Frame[]): Size {
  const boxes = frames.map(({ recipe: { fit, aspect = 1, trim }, width }) =>
    scaleBy({ width, height: fit === "cover" ? width / aspect : 0 }, trim ? 2 * TRIM_HEADROOM : 1),
  );
  return enclose([...boxes, { width: PREVIEW_BOX.width, height: 1 }]);
}

/** `locate` translates a focal point from the whole source to this picture. */
function createPicture(
  top: Raster,
  size: Size,
  frames: Frame[],
  locate = (point: FocalPoint): FocalPoint => point,
): Picture {
  const at = createLadder(top, scaledSizes(size, frames));
  let attention: Promise<FocalPoint> | undefined;
  return {
    size,
    at,
    async focus(crop) {
      if (crop === "centre") return CENTRE;
      if (crop !== "attention") return locate(crop);
      // The point is found once, so that every width shows the same part.
      attention ??= at(previewSize(size)).then(findAttention);
      return attention;
    },
  };
}

function scaledSizes(picture: Size, frames: Frame[]): Size[] {
  return frames.map(({ recipe, width }) => layOut(picture, recipe, width).scaled);
}

function previewSize(picture: Size): Size {
  return scaleBy(picture, Math.min(1, scaleToFit(picture, PREVIEW_BOX)));
}

function within(region: Region, whole: Size, { x, y }: FocalPoint): FocalPoint {
  return {
    x: (x * whole.width - region.left) / region.width,
    y: (y * whole.height - region.top) / region.height,
  };
}
