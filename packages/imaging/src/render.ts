import type { Result, StageTimer } from "@penstock/contracts";
import { outputSteps } from "./draw/draw.ts";
import { decodePictures, drawingBox, type Pictures } from "./draw/pictures.ts";
import { decodeWatermarks } from "./draw/watermark.ts";
import { type OpenImage, openImage } from "./open/source.ts";
import { area } from "./pixels/size.ts";
import { placeholderOf } from "./placeholder/placeholder.ts";
import { type Frame, framesOf } from "./plan/frames.ts";
import { layOut } from "./plan/layout.ts";
import type { Rendering, RenderRequest } from "./request.ts";
import type { Scheduler } from "./scheduler.ts";

const untimed: StageTimer = (_name, work) => work();

export async function render(
  request: RenderRequest,
  scheduler: Scheduler,
  maxPixels: number,
): Promise<Result<Rendering>> {
  const { tenant, signal, stage = untimed } = request;
  signal?.throwIfAborted();
  const frames = framesOf(request.preset, request.focalPoint, request.only);
  // The header is checked first, so that a source that cannot work is refused without waiting for a core.
  const image = await openImage(request.source, { maxPixels, signal });
  if (!image.ok) return image;

  return scheduler.run({ tenant, signal, pixels: pixelsHeld(image.value, frames) }, async () => {
    const marks = await decodeWatermarks(frames, request.watermarks, { maxPixels, signal });
    if (!marks.ok) return marks;
    const pictures = await stage("decode", () => decode(image.value, frames));
    if (!pictures.ok) return pictures;
    const outputs = await stage("encode", () =>
      scheduler.runSteps(outputSteps(frames, pictures.value, marks.value), signal),
    );
    const { decoded, warnings } = pictures.value;
    return { ok: true, value: { outputs, ...placeholderOf(decoded), warnings } };
  });
}

async function decode(image: OpenImage, frames: Frame[]): Promise<Result<Pictures>> {
  const source = await image.load(drawingBox(frames));
  return source.ok ? decodePictures(source.value, frames) : source;
}

/** Counts the largest canvas as well as the source, since padding can make it far larger. */
function pixelsHeld({ size }: OpenImage, frames: Frame[]): number {
  return (
    area(size) + Math.max(...frames.map(({ recipe, width }) => area(layOut(size, recipe, width).canvas)))
  );
}
