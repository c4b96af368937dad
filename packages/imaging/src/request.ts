import type { FocalPoint, Format, Preset, StageTimer, Warning } from "@penstock/contracts";

export interface RenderRequest {
  source: Buffer;
  preset: Preset;
  focalPoint?: FocalPoint;
  /** The bytes of each watermark that the preset names, by upload id. */
  watermarks: ReadonlyMap<string, Buffer>;
  /** The names of the outputs to make, if not all. Their bytes are those of a full render. */
  only?: ReadonlySet<string>;
  /** The renderer shares its cores fairly among tenants. */
  tenant: string;
  /** Stops the render while it waits for a core or between two steps. It then throws the signal's reason. */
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
