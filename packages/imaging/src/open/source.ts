import type { Result } from "@penstock/contracts";
import sharp from "sharp";
import { readCicp } from "../decode/cicp.ts";
import { type Decoded, decodeWithSharp, refuseFile } from "../decode/decode.ts";
import { LARGEST_DRAWING } from "../decode/isolated/svg.ts";
import { decodeIsolated, type IsolatedJob } from "../isolated.ts";
import { dropOpaqueAlpha, resizeRaster } from "../pixels/raster.ts";
import { area, type Size } from "../pixels/size.ts";
import { isCutShort } from "./heif-boxes.ts";
import { refuseFormat, refuseSize, refuseUndecodable } from "./refusals.ts";
import { type SourceFormat, sniff } from "./sniff.ts";

const OS2_BMP_HEADER_BYTES = 12;

/** An image of a known upright size, which can be decoded to that size or a smaller one. */
export interface Source extends Size {
  decode(size: Size): Promise<Result<Decoded>>;
}

/** An image of a readable format and within the limit. No heavy work has been done on it yet. */
export interface OpenImage {
  /** The image's size. An SVG has none, so this is the largest at which it may be drawn. */
  size: Size;
  /** Draws an SVG large enough to cover `box`. For other formats it does no work. */
  load(box: Size): Promise<Result<Source>>;
}

export interface OpenOptions {
  maxPixels: number;
  signal?: AbortSignal;
}

export async function openImage(
  bytes: Buffer,
  { maxPixels, signal }: OpenOptions,
): Promise<Result<OpenImage>> {
  const sniffed = await sniff(bytes);
  if (!sniffed.ok) return sniffed;
  const format = sniffed.value;
  if (format === "svg") {
    return { ok: true, value: { size: LARGEST_DRAWING, load: (box) => loadSvg(bytes, box, signal) } };
  }
  if ((format === "heic" || format === "avif") && isCutShort(bytes)) return refuseUndecodable(format);
  if (format === "bmp" && bytes[14] === OS2_BMP_HEADER_BYTES) return refuseFormat("OS/2 BMP");
  try {
    const source = await readHeader(bytes, format, signal);
    if (area(source) > maxPixels) return refuseSize(source, maxPixels);
    return { ok: true, value: { size: source, load: async () => ({ ok: true, value: source }) } };
  } catch (error) {
    return refuseFile(bytes, format, error);
  }
}

async function readHeader(bytes: Buffer, format: SourceFormat, signal?: AbortSignal): Promise<Source> {
  const isolated = (decoder: IsolatedJob["format"], own: Size): Source =>
    createSource(own, (size) => decodeIsolated({ format: decoder, bytes, size }, signal));
  // A negative height means that the rows run from the top.
  if (format === "bmp")
    return isolated("bmp", { width: bytes.readInt32LE(18), height: Math.abs(bytes.readInt32LE(22)) });

  const header = await sharp(bytes, { failOn: "none", limitInputPixels: false }).metadata();
  if (header.compression === "hevc") return isolated("heic", header);
  if (header.compression === "av1" && !header.icc && readCicp(bytes)) return isolated("avif", header);
  return createSource(header.autoOrient, (size) => decodeWithSharp(bytes, format, header, size));
}

async function loadSvg(bytes: Buffer, box: Size, signal?: AbortSignal): Promise<Result<Source>> {
  const drawing = await decodeIsolated({ format: "svg", bytes, size: box }, signal);
  if (!drawing.ok) return drawing;
  const source = createSource(drawing.value, async (size) => ({
    ok: true,
    value: await resizeRaster(drawing.value, size),
  }));
  return { ok: true, value: source };
}

function createSource(own: Size, decode: Source["decode"]): Source {
  return {
    width: own.width,
    height: own.height,
    async decode({ width, height }) {
      const decoded = await decode({ width, height });
      if (decoded.ok) decoded.value = { ...decoded.value, ...(await dropOpaqueAlpha(decoded.value)) };
      return decoded;
    },
  };
}
