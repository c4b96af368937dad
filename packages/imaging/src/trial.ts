// What the tests of this package share.
import { Preset, type PresetInput, type Reason, type Result } from "@penstock/contracts";
import { type ReadImage, readImage } from "@penstock/testkit/images";
import { createRenderer } from "./renderer.ts";
import type { Rendering, RenderRequest } from "./request.ts";

type Variants = PresetInput["variants"];
type Extras = Partial<RenderRequest>;

const renderer = createRenderer({ maxPixels: 20_000_000, concurrency: 2 });

function attempt(source: Buffer, variants: Variants, extras?: Extras): Promise<Result<Rendering>> {
  return renderer.render({
    source,
    preset: Preset.parse({ variants }),
    watermarks: new Map(),
    tenant: "shop",
    ...extras,
  });
}

export async function rendered(source: Buffer, variants: Variants, extras?: Extras): Promise<Rendering> {
  const result = await attempt(source, variants, extras);
  if (!result.ok) throw new Error(result.reason.message);
  return result.value;
}

/** The one output of a variant that is a PNG 100 wide unless it says otherwise. */
export async function thumbnail(
  source: Buffer,
  variant?: Partial<Variants[string]>,
  extras?: Extras,
): Promise<ReadImage> {
  const { outputs } = await rendered(
    source,
    { only: { widths: [100], formats: ["png"], ...variant } },
    extras,
  );
  return readImage(Buffer.concat(outputs.map(({ data }) => data)));
}

export async function refusal(
  source: Buffer,
  variant?: Partial<Variants[string]>,
  extras?: Extras,
): Promise<Reason | undefined> {
  const result = await attempt(source, { only: { widths: [100], ...variant } }, extras);
  return result.ok ? undefined : result.reason;
}
