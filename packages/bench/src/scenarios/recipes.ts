import { hash } from "node:crypto";
import { Preset, type PresetInput } from "@penstock/contracts";
import { createRenderer } from "@penstock/imaging";
import { sum } from "@penstock/testkit/sum";
import sharp, { type Sharp } from "sharp";
import { loadSets } from "../corpus.ts";
import { interleaved, seconds } from "../measure.ts";
import type { Figure, Scenario } from "../scenario.ts";

const WIDTH = 600;
const IMAGES_A_SET = 2;
const WHITE = { background: "#fff" };

const drawing = (side: number): Buffer =>
  Buffer.from(
    `<svg width="${side}" height="${side}"><circle cx="50%" cy="50%" r="40%" fill="teal" stroke="gold"/></svg>`,
  );
const LOGO = await sharp(drawing(WIDTH / 5))
  .png()
  .toBuffer();
const LOGO_ID = hash("sha256", LOGO);

/** One output, as a variant and as the plain sharp calls that come nearest to it. */
interface Case {
  variant: Partial<PresetInput["variants"][string]>;
  focalPoint?: { x: number; y: number };
  plain(source: Sharp): Sharp;
}

const inside = (source: Sharp): Sharp => source.resize({ width: WIDTH, withoutEnlargement: true });
const jpeg = (image: Sharp, quality = 80): Sharp => image.flatten(WHITE).jpeg({ quality });
const PLAIN: Case = { variant: {}, plain: (source) => jpeg(inside(source)) };

const CASES: Record<string, Case> = {
  "fit inside": PLAIN,
  "fit cover, 16:9": {
    variant: { fit: "cover", aspect: "16:9" },
    plain: (source) => jpeg(source.resize(WIDTH, Math.round((WIDTH * 9) / 16))),
  },
  "crop by attention": {
    variant: { fit: "cover", aspect: 2, crop: "attention" },
    plain: (source) => jpeg(source.resize(WIDTH, WIDTH / 2, { position: "attention" })),
  },
  "focal point": {
    variant: { fit: "cover", aspect: 2 },
    focalPoint: { x: 0.5, y: 0 },
    plain: (source) => jpeg(source.resize(WIDTH, WIDTH / 2, { position: "top" })),
  },
  "fit contain": {
    variant: { fit: "contain" },
    plain: (source) => jpeg(source.resize(WIDTH, WIDTH, { fit: "contain", ...WHITE })),
  },
  "padding and background": {
    variant: { fit: "contain", padding: 0.1, ...WHITE },
    plain: (source) =>
      jpeg(
        source
          .resize(0.8 * WIDTH, 0.8 * WIDTH, { fit: "contain", ...WHITE })
          .extend({ top: WIDTH / 10, right: WIDTH / 10, bottom: WIDTH / 10, left: WIDTH / 10, ...WHITE }),
      ),
  },
  trim: { variant: { trim: true }, plain: (source) => jpeg(inside(source.trim())) },
  watermark: {
    variant: { watermark: { upload: LOGO_ID } },
    plain: (source) => jpeg(inside(source).composite([{ input: LOGO, gravity: "southeast" }])),
  },
  "quality 95": { variant: { quality: 95 }, plain: (source) => jpeg(inside(source), 95) },
  "to WebP": { variant: { formats: ["webp"] }, plain: (source) => inside(source).webp({ quality: 80 }) },
  "to AVIF": { variant: { formats: ["avif"] }, plain: (source) => inside(source).avif({ quality: 80 }) },
  "to PNG": { variant: { formats: ["png"] }, plain: (source) => inside(source).png() },
};

const SOURCE_FORMATS: Record<string, (image: Sharp) => Sharp> = {
  PNG: (image) => image.png(),
  WebP: (image) => image.webp({ effort: 0 }),
  AVIF: (image) => image.avif({ effort: 0 }),
  GIF: (image) => image.gif({ effort: 1, dither: 0 }),
  TIFF: (image) => image.tiff({ compression: "lzw" }),
};

/** The renderer alone beside plain sharp, an image at a time. One output gains nothing from decoding once. */
export const recipes: Scenario = async function* ({ corpus, runs }) {
  const renderer = createRenderer({ maxPixels: Number.MAX_SAFE_INTEGER, concurrency: 1 });
  const watermarks = new Map([[LOGO_ID, LOGO]]);

  async function compare({ variant, focalPoint, plain }: Case, sources: Buffer[]): Promise<string> {
    const preset = Preset.parse({ variants: { only: { widths: [WIDTH], formats: ["jpeg"], ...variant } } });
    const bytes = { ours: 0, theirs: 0 };
    const timed = (side: keyof typeof bytes, make: (source: Buffer) => Promise<number>) => () =>
      seconds(async () => {
        for (const source of sources) bytes[side] += await make(source);
      });
    const { ours, theirs } = await interleaved(runs, {
      ours: timed("ours", async (source) => {
        const rendered = await renderer.render({ source, preset, focalPoint, watermarks, tenant: "" });
        if (!rendered.ok) throw new Error(rendered.reason.message);
        return sum(rendered.value.outputs.map(({ data }) => data.length));
      }),
      theirs: timed("theirs", async (source) => (await plain(sharp(source).autoOrient()).toBuffer()).length),
    });
    const [ms, share] = [(1000 * ours) / sources.length, (100 * bytes.ours) / bytes.theirs];
    return `${(theirs / ours).toFixed(2)}x (${ms.toFixed(0)} ms, ${share.toFixed(0)}% of the bytes)`;
  }

  async function row(what: string, each: Case, sets: Buffer[][]): Promise<Figure> {
    const cells: string[] = [];
    for (const sources of sets) cells.push(await compare(each, sources));
    return { what, measured: cells.join("; ") };
  }

  const sets = await loadSets(corpus);
  const samples = sets.map(({ images }) => images.slice(0, IMAGES_A_SET));
  yield {
    what: `one ${WIDTH} px output, beside plain sharp`,
    measured: sets.map(({ name }) => name).join("; "),
  };
  // So that the first row is not timed on cold code.
  await row("", PLAIN, samples);
  for (const [name, each] of Object.entries(CASES)) yield row(name, each, samples);
  for (const [name, convert] of Object.entries(SOURCE_FORMATS)) {
    const converted = samples.map(([first]) => Promise.all([convert(sharp(first)).toBuffer()]));
    yield row(`from ${name}`, PLAIN, await Promise.all(converted));
  }
  yield row("from SVG", PLAIN, [[drawing(WIDTH)]]);
};
