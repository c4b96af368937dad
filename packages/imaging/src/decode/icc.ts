import { hash } from "node:crypto";
import { crc32, deflateSync } from "node:zlib";
import { LRUCache } from "lru-cache";
import sharp from "sharp";
import { fromRaster, type Raster, toRaster } from "../pixels/raster.ts";

/** The PNG signature and the header chunk. */
const PNG_HEADER_BYTES = 33;

const LEVELS = [0, 16, 48, 96, 144, 200, 255];
const SWATCHES: Raster = {
  data: Buffer.from(LEVELS.flatMap((r) => LEVELS.flatMap((g) => LEVELS.flatMap((b) => [r, g, b])))),
  width: LEVELS.length ** 3,
  height: 1,
  channels: 3,
};
/** The many editions of the sRGB profile round their primaries differently, which shows in dark channels. */
const SRGB_TOLERANCE = 4;

const verdicts = new LRUCache<string, boolean>({ max: 256 });

/** Converts pixels that are in an RGB profile's colours to sRGB. */
export async function applyProfile(raster: Raster, profile: Buffer): Promise<Raster> {
  return toRaster(sharp(await pngWithProfile(raster, profile), { limitInputPixels: false }));
}

/** Tells whether a profile can be ignored. Most are sRGB already, and converting costs more than decoding. */
export async function isSrgb(profile: Buffer): Promise<boolean> {
  const key = hash("sha256", profile);
  const verdict = verdicts.get(key) ?? (await leavesColoursAlone(profile));
  verdicts.set(key, verdict);
  return verdict;
}

async function leavesColoursAlone(profile: Buffer): Promise<boolean> {
  const swatches = sharp(await pngWithProfile(SWATCHES, profile), { failOn: "none" });
  // libpng drops some profiles that other decoders accept, and unchanged swatches would then prove nothing.
  if (!(await swatches.metadata()).hasProfile) return false;
  const { data } = await toRaster(swatches);
  return SWATCHES.data.every((level, at) => Math.abs(level - (data[at] ?? 0)) <= SRGB_TOLERANCE);
}

/** sharp takes an input profile only from a file that embeds it, so this makes one: an uncompressed PNG. */
async function pngWithProfile(raster: Raster, profile: Buffer): Promise<Buffer> {
  const png = await fromRaster(raster).png({ compressionLevel: 0 }).toBuffer();
  const body = Buffer.concat([Buffer.from("iCCPicc\0\0"), deflateSync(profile, { level: 0 })]);
  const chunk = Buffer.alloc(body.length + 8);
  chunk.writeUInt32BE(body.length - 4);
  body.copy(chunk, 4);
  chunk.writeUInt32BE(crc32(body), body.length + 4);
  return Buffer.concat([png.subarray(0, PNG_HEADER_BYTES), chunk, png.subarray(PNG_HEADER_BYTES)]);
}
