import type { Result } from "@penstock/contracts";
import sharp from "sharp";
import { readCicp } from "../decode/cicp.ts";
import { type Decoded, decodeWithSharp, type ImageFile, refuseFile } from "../decode/decode.ts";
import { LARGEST_DRAWING } from "../decode/isolated/svg.ts";
import { createLadder } from "../draw/ladder.ts";
import { decodeIsolated, type IsolatedJob } from "../isolated.ts";
import { dropOpaqueAlpha } from "../pixels/raster.ts";
import { area, type Size } from "../pixels/size.ts";
import { isCutShort } from "./heif-boxes.ts";
import { refuseFormat, refuseSize, refuseUndecodable } from "./refusals.ts";
import { sniff } from "./sniff.ts";

const OS2_BMP_HEADER_BYTES = 12;

/** An image of a known upright size, which can be decoded to that size or a smaller one. */
export interface Source extends Size {
  decode(size: Size): Promise<Result<Decoded>>;
}

/** An image of a readable format and within the limit. No heavy work has been done on it yet. */
export interface OpenImage {
  /** Its size, or for an SVG one with as many pixels as it can be drawn with. */
  size: Size;
  /** An SVG is drawn now, large enough to cover `box`. Other images have a size of their own. */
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
  const format = await sniff(bytes);
  if (!format.ok) return format;
  if (format.value === "svg") {
    return { ok: true, value: { size: LARGEST_DRAWING, load: (box) => loadSvg(bytes, box, signal) } };
  }

  const file = { bytes, format: format.value };
  if ((file.format === "heic" || file.format === "avif") && isCutShort(bytes))
    return refuseUndecodable(file.format);
  if (file.format === "bmp" && bytes[14] === OS2_BMP_HEADER_BYTES) return refuseFormat("OS/2 BMP");
  let source: Source;
  try {
    source = await readHeader(file, signal);
  } catch (error) {
    return refuseFile(file, error);
  }
  if (area(source) > maxPixels) return refuseSize(source, maxPixels);
  return { ok: true, value: { size: source, load: async () => ({ ok: true, value: source }) } };
}

async function readHeader(file: ImageFile, signal?: AbortSignal): Promise<Source> {
  const { bytes } = file;
  const isolated = (format: IsolatedJob["format"], own: Size): Source =>
    createSource(own, async (size) => {
      const raster = await decodeIsolated({ format, bytes, size }, signal);
      return raster.ok ? { ok: true, value: { raster: raster.value, warnings: [] } } : raster;
    });
  // A negative height means that the rows run from the top.
  if (file.format === "bmp")
    return isolated("bmp", { width: bytes.readInt32LE(18), height: Math.abs(bytes.readInt32LE(22)) });

  const header = await sharp(bytes, { failOn: "none", limitInputPixels: false }).metadata();
  if (header.compression === "hevc") return isolated("heic", header);
  if (header.compression === "av1" && !header.icc && readCicp(bytes)) return isolated("avif", header);
  return createSource(header.autoOrient, (size) => decodeWithSharp(file, header, size));
}

async function loadSvg(bytes: Buffer, box: Size, signal?: AbortSignal): Promise<Result<Source>> {
  const drawing = await decodeIsolated({ format: "svg", bytes, size: box }, signal);
  if (!drawing.ok) return drawing;
  const at = createLadder(drawing.value, []);
  const decode: Source["decode"] = async (size) => ({
    ok: true,
    value: { raster: await at(size), warnings: [] },
  });
  return { ok: true, value: createSource(drawing.value, decode) };
}

function createSource(own: Size, decode: Source["decode"]): Source {
  return {
    width: own.width,
    height: own.height,
    async decode({ width, height }) {
      const decoded = await decode({ width, height });
      if (decoded.ok) decoded.value.raster = await dropOpaqueAlpha(decoded.value.raster);
      return decoded;
    },
  };
}
