import { writeFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import eleventyImage from "@11ty/eleventy-img";
import { type Format, Preset, parseOutputName } from "@penstock/contracts";
import { createRenderer } from "@penstock/imaging";
import { createIPX } from "ipx";
import pMap from "p-map";
import sharp, { type Sharp } from "sharp";
import { servePeer } from "./peer.ts";

export type Tool = "sharp" | "eleventy-img" | "ipx" | "renderer";

/** Fetch each URL once, and write `{index}-{width}.{format}` into the folder. */
export interface ImageTask {
  tool: Tool;
  urls: string[];
  widths: number[];
  formats: Format[];
  folder: string;
  concurrency: number;
  /** Use the quickest of Penstock's encoder settings instead of the tool's own. */
  tuned: boolean;
}

type Make = (
  task: ImageTask,
  source: Buffer,
  nameOf: (width: number, format: string) => string,
) => Promise<unknown>;

const QUALITY = 80;
const TUNED = { effort: 2, alphaQuality: 85 };

/** For tools that make one output per call. */
function perOutput(
  make: (task: ImageTask, source: Buffer, width: number, format: Format) => Promise<Uint8Array | string>,
): Make {
  return (task, source, nameOf) =>
    Promise.all(
      task.widths.flatMap((width) =>
        task.formats.map(async (format) =>
          writeFile(join(task.folder, nameOf(width, format)), await make(task, source, width, format)),
        ),
      ),
    );
}

const webpOptions = (task: ImageTask): object => ({ quality: QUALITY, ...(task.tuned && TUNED) });
const jpegOptions = (task: ImageTask): object => ({ quality: QUALITY, optimiseCoding: !task.tuned });
let renderer: ReturnType<typeof createRenderer> | undefined;

const TOOLS: Record<Tool, Make> = {
  sharp: perOutput((task, source, width, format) => {
    const resized = sharp(source).autoOrient().resize({ width, withoutEnlargement: true });
    return (
      format === "webp"
        ? resized.webp(webpOptions(task))
        : resized.flatten({ background: "#fff" }).jpeg(jpegOptions(task))
    ).toBuffer();
  }),

  ipx: perOutput(async ({ tuned }, source, width, format) => {
    const storage = { name: "fetched", getMeta: () => ({}), getData: () => source.buffer as ArrayBuffer };
    const sharpOptions = {
      autoOrient: true,
      ...(tuned && {
        webpEffort: TUNED.effort,
        webpAlphaQuality: TUNED.alphaQuality,
        jpegOptimiseCoding: false,
      }),
    };
    const modifiers = {
      w: String(width),
      f: format,
      q: String(QUALITY),
      ...(format === "jpeg" && { flatten: true as const, b: "ffffff" }),
    };
    return (await createIPX({ storage, sharpOptions })("source", modifiers).process()).data;
  }),

  "eleventy-img": (task, source, nameOf) =>
    eleventyImage(source, {
      widths: task.widths,
      formats: task.formats,
      outputDir: task.folder,
      filenameFormat: (_id: string, _source: unknown, width: number, format: string) => nameOf(width, format),
      sharpWebpOptions: webpOptions(task),
      sharpJpegOptions: jpegOptions(task),
      // Left to itself it would skip JPEG for a transparent source, and remember earlier runs.
      formatFiltering: [],
      useCache: false,
      transform: (image: Sharp) => image.autoOrient(),
    }),

  async renderer({ widths, formats, folder }, source, nameOf) {
    renderer ??= createRenderer({
      maxPixels: Number.MAX_SAFE_INTEGER,
      concurrency: availableParallelism() + 1,
    });
    const preset = Preset.parse({ variants: { all: { widths, formats } } });
    const rendered = await renderer.render({ source, preset, watermarks: new Map(), tenant: "" });
    if (!rendered.ok) throw new Error(rendered.reason.message);
    await Promise.all(
      rendered.value.outputs.map(({ name, format, data }) =>
        writeFile(join(folder, nameOf(parseOutputName(name)?.width ?? 0, format)), data),
      ),
    );
  },
};

servePeer((task: ImageTask) =>
  pMap(
    task.urls,
    async (url, index) => {
      const source = Buffer.from(await (await fetch(url)).arrayBuffer());
      await TOOLS[task.tool](task, source, (width, format) => `${index}-${width}.${format}`);
    },
    { concurrency: task.concurrency },
  ),
);
