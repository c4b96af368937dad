import * as z from "zod";

export const Format = z.enum(["webp", "jpeg", "avif", "png"]);
export type Format = z.infer<typeof Format>;

/** Names of presets and variants end up in object keys, URLs and column headers. */
export const Name = z
  .string()
  .regex(/^[a-z0-9][a-z0-9_-]{0,62}$/, "use up to 63 lower-case letters, digits, - and _");

/** The SHA-256 of the uploaded bytes, in hex. */
export const UploadId = z.string().regex(/^[0-9a-f]{64}$/, "not an upload id");

const fraction = z.number().min(0).max(1);

/** In the upright source; 0, 0 is the top left. */
export const FocalPoint = z.strictObject({ x: fraction, y: fraction });
export type FocalPoint = z.infer<typeof FocalPoint>;

/** Width over height, as a number or as "4:3". Stored as the number. */
const Aspect = z
  .union([
    z.number(),
    z
      .string()
      .regex(/^\d+(\.\d+)?[:/]\d+(\.\d+)?$/, 'write it as "4:3" or as a number')
      .transform((text) => {
        const [width, height] = text.split(/[:/]/);
        return Number(width) / Number(height);
      }),
  ])
  .pipe(z.number().min(0.1).max(10));

export const Watermark = z.strictObject({
  upload: UploadId,
  position: z
    .enum(["top-left", "top-right", "bottom-left", "bottom-right", "centre"])
    .default("bottom-right"),
  /** Its width, as a share of the output's. */
  scale: fraction.positive().default(0.2),
  opacity: fraction.default(1),
});
export type Watermark = z.infer<typeof Watermark>;

export const Recipe = z.strictObject({
  fit: z.enum(["inside", "cover", "contain"]).default("inside"),
  /** The box is `width` by `width / aspect`. Without it, `inside` bounds the width alone and the others are square. */
  aspect: Aspect.optional(),
  /** Without it, transparency and padding stay transparent, and are white in JPEG. */
  background: z
    .string()
    .toLowerCase()
    .regex(/^#([0-9a-f]{3}|[0-9a-f]{6}|[0-9a-f]{8})$/, "write it as #rgb, #rrggbb or #rrggbbaa")
    .optional(),
  /** The margin on every side, inside the output, as a share of the output's shorter side. */
  padding: z.number().min(0).max(0.4).default(0),
  crop: z.enum(["centre", "attention"]).default("centre"),
  trim: z.boolean().default(false),
  quality: z.int().min(1).max(100).default(80),
  watermark: Watermark.optional(),
});
export type Recipe = z.infer<typeof Recipe>;

const distinct = (values: unknown[]): boolean => new Set(values).size === values.length;

export const Variant = Recipe.extend({
  widths: z.array(z.int().min(1).max(8192)).min(1).max(16).refine(distinct, "a width is listed twice"),
  formats: z.array(Format).min(1).refine(distinct, "a format is listed twice").default(["webp", "jpeg"]),
});
export type Variant = z.infer<typeof Variant>;

const MAX_OUTPUTS = 100;

export const Preset = z.object({
  variants: z
    .record(Name, Variant)
    .refine((variants) => Object.keys(variants).length > 0, "a preset needs a variant")
    .refine(
      (variants) =>
        Object.values(variants).reduce((sum, each) => sum + each.widths.length * each.formats.length, 0) <=
        MAX_OUTPUTS,
      `a preset makes at most ${MAX_OUTPUTS} outputs`,
    ),
});
export type Preset = z.infer<typeof Preset>;

/** A preset may be sent as it was read, also to copy it. The path says where it is saved, whatever `name` is. */
export const PresetInput = z.strictObject({ ...Preset.shape, name: Name.optional() });
export type PresetInput = z.input<typeof PresetInput>;

export const NamedPreset = Preset.extend({ name: Name });
export type NamedPreset = z.infer<typeof NamedPreset>;

export const DEFAULT_PRESET: Preset = Preset.parse({
  variants: { search: { widths: [160, 320] }, card: { widths: [400, 800] }, detail: { widths: [1200] } },
});
