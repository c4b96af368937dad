import { type Result, refuse, type Watermark } from "@penstock/contracts";
import { LRUCache } from "lru-cache";
import type { OverlayOptions } from "sharp";
import { type OpenOptions, openImage } from "../open/source.ts";
import { fromRaster, type Raster, resize, toRaster } from "../pixels/raster.ts";
import { type Size, scaleBy, scaleToFit } from "../pixels/size.ts";
import type { Frame } from "../plan/frames.ts";

/** The gap between a watermark and the edges, as a share of the output's shorter side. */
const MARGIN = 0.03;

/** Cached, since a batch's images share a watermark. The key holds the upload's id, the hash of its bytes. */
const decodedMarks = new LRUCache<string, Raster>({
  maxSize: 32 * 2 ** 20,
  sizeCalculation: ({ data }) => data.length,
});

/** Decodes the watermarks of the frames that have outputs, each at the largest width that the preset needs. */
export async function decodeWatermarks(
  frames: Frame[],
  files: ReadonlyMap<string, Buffer>,
  options: OpenOptions,
): Promise<Result<Map<string, Raster>>> {
  const marks = new Map<string, Raster>();
  for (const { recipe, outputs } of frames) {
    const upload = recipe.watermark?.upload;
    if (!upload || outputs.length === 0 || marks.has(upload)) continue;
    const file = files.get(upload);
    if (!file) return refuse("upload_not_found", `The preset's watermark, upload ${upload}, was not found.`);

    const widths = frames.map(({ recipe: { watermark }, width }) =>
      watermark?.upload === upload ? Math.ceil(watermark.scale * width) : 0,
    );
    const width = Math.max(...widths);
    const key = `${upload}:${width}`;
    const cached = decodedMarks.get(key);
    const mark = cached ? ({ ok: true, value: cached } as const) : await decodeAtWidth(file, width, options);
    if (!mark.ok)
      return refuse(mark.reason.code, `The preset's watermark cannot be used. ${mark.reason.message}`);
    decodedMarks.set(key, mark.value);
    marks.set(upload, mark.value);
  }
  return { ok: true, value: marks };
}

async function decodeAtWidth(file: Buffer, width: number, options: OpenOptions): Promise<Result<Raster>> {
  const image = await openImage(file, options);
  const source = image.ok ? await image.value.load({ width, height: 1 }) : image;
  if (!source.ok) return source;
  return source.value.decode(scaleBy(source.value, Math.min(1, width / source.value.width)));
}

export async function placeWatermark(
  mark: Raster,
  watermark: Watermark,
  canvas: Size,
): Promise<OverlayOptions> {
  const { position, scale, opacity } = watermark;
  const size = scaleBy(mark, scaleToFit(mark, { width: scale * canvas.width, height: canvas.height }));
  const { data } = await toRaster(resize(fromRaster(mark), size).ensureAlpha());
  for (let at = 3; at < data.length; at += 4) data[at] = Math.round((data[at] ?? 0) * opacity);

  const margin = MARGIN * Math.min(canvas.width, canvas.height);
  const offset = (room: number, atStart: boolean): number => {
    const gap = Math.round(position === "centre" ? room / 2 : Math.min(margin, room / 2));
    return atStart ? gap : room - gap;
  };
  return {
    input: data,
    raw: { ...size, channels: 4 },
    left: offset(canvas.width - size.width, position.endsWith("left")),
    top: offset(canvas.height - size.height, position.startsWith("top")),
  };
}
