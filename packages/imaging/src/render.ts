import type { Result, StageTimer } from "@penstock/contracts";
import { rgbaToThumbHash } from "thumbhash";
import { dominantColour } from "./dominant-colour.ts";
import { outputSteps } from "./draw.ts";
import { framesOf } from "./frames.ts";
import { decodePictures } from "./pictures.ts";
import type { RenderedOutput, Rendering, RenderRequest } from "./request.ts";
import { sample } from "./sample.ts";
import { area } from "./size.ts";
import { openSource } from "./source.ts";
import type { Turns } from "./turns.ts";

const untimed: StageTimer = (_name, work) => work();

export async function render(
  request: RenderRequest,
  turns: Turns,
  maxPixels: number,
): Promise<Result<Rendering>> {
  const { tenant, signal, stage = untimed } = request;
  const frames = framesOf(request.preset, request.focalPoint, request.only);
  const source = await openSource(request.source, maxPixels);
  if (!source.ok) return source;

  return turns.take({ tenant, signal, pixels: area(source.value) }, async () => {
    const pictures = await stage("decode", () => decodePictures(source.value, frames));
    if (!pictures.ok) return pictures;
    const outputs: RenderedOutput[] = [];
    const steps = outputSteps(frames, pictures.value, new Map()).map((step, index) => async () => {
      signal?.throwIfAborted();
      outputs[index] = await step();
    });
    await stage("encode", () => turns.spread(steps));
    const tiny = sample(pictures.value.decoded);
    const thumbhash = Buffer.from(rgbaToThumbHash(tiny.width, tiny.height, tiny.data)).toString("base64");
    return {
      ok: true,
      value: { outputs, thumbhash, color: dominantColour(tiny), warnings: pictures.value.warnings },
    };
  });
}
