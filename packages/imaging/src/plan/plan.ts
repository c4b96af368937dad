import type { FocalPoint, Preset } from "@penstock/contracts";
import { framesOf, type PlannedOutput } from "./frames.ts";

export type { PlannedOutput };

/** Lists one output for each variant, width and format, in the preset's order, without reading an image. */
export function planOutputs(preset: Preset, focalPoint?: FocalPoint): PlannedOutput[] {
  return framesOf(preset, focalPoint).flatMap(({ outputs }) => outputs);
}
