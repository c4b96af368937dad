import type { FocalPoint, Format, Preset, StageTimer, Warning } from "@penstock/contracts";

export interface RenderRequest {
  source: Buffer;
  preset: Preset;
  focalPoint?: FocalPoint;
  /** The bytes of each watermark that the preset names, by upload id. */
  watermarks: ReadonlyMap<string, Buffer>;
  /** The names of the outputs to make, if not all. Their bytes are those of a full render. */
  only?: ReadonlySet<string>;
  /** Turns at the renderer rotate among tenants. */
  tenant: string;
  /** Honoured while waiting for a turn and between steps: the render throws its reason. */
  signal?: AbortSignal;
  stage?: StageTimer;
}

export interface RenderedOutput {
  name: string;
  format: Format;
  width: number;
  height: number;
  data: Buffer;
}

export interface Rendering {
  outputs: RenderedOutput[];
  /** In base64. */
  thumbhash: string;
  /** As #rrggbb. */
  color: string;
  warnings: Warning[];
}
