import type { Raster } from "../pixels/raster.ts";

/** How AVIF and HEIC name a colour space without a profile: code points of ITU-T H.273. libvips ignores them. */
interface Cicp {
  primaries: number;
  transfer: number;
}

type Matrix = [number, number, number, number, number, number, number, number, number];

const BT2020 = 9;
const DISPLAY_P3 = 12;
const PQ = 16;
const HLG = 18;

/** From linear light in each set of primaries to linear sRGB. */
const TO_SRGB: Record<number, Matrix> = {
  [BT2020]: [1.6605, -0.5876, -0.0728, -0.1246, 1.1329, -0.0083, -0.0182, -0.1006, 1.1187],
  [DISPLAY_P3]: [1.2249, -0.2249, 0, -0.0421, 1.0421, 0, -0.0196, -0.0786, 1.0983],
};
const IDENTITY: Matrix = [1, 0, 0, 0, 1, 0, 0, 0, 1];

/** From an HDR signal to linear light, in which diffuse white (203 nits, by ITU-R BT.2408) is 1. */
const HDR_CURVES: Record<number, (signal: number) => number> = {
  [PQ]: (signal) => {
    const power = signal ** (1 / 78.84375);
    return (
      (10_000 / 203) * (Math.max(power - 0.8359375, 0) / (18.8515625 - 18.6875 * power)) ** (1 / 0.1593017578)
    );
  },
  [HLG]: (signal) => {
    const scene =
      signal <= 0.5 ? signal ** 2 / 3 : (Math.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12;
    return (1000 / 203) * scene ** 1.2;
  },
};

/** HDR light up to this level is kept as it is. Brighter light is compressed into the remaining range. */
const KNEE = 0.6;
const LINEAR_STEPS = 8191;
/** Only this much of a file is searched, since its colour space is stated before its pixel data. */
const HEAD_BYTES = 64 * 1024;

/** The file's colour space, if it names one that differs from sRGB. */
export function readCicp(file: Buffer): Cicp | undefined {
  const box = file.subarray(0, Math.min(HEAD_BYTES, file.length - 4)).indexOf("colrnclx");
  if (box < 0) return undefined;
  const [primaries, transfer] = [file.readUInt16BE(box + 8), file.readUInt16BE(box + 10)];
  return primaries in TO_SRGB || transfer in HDR_CURVES ? { primaries, transfer } : undefined;
}

/** Converts to sRGB, in place. */
export function applyCicp({ data, channels }: Raster, { primaries, transfer }: Cicp): void {
  const hdrCurve = HDR_CURVES[transfer];
  const linear = Float32Array.from({ length: 256 }, (_, level) => (hdrCurve ?? fromSrgb)(level / 255));
  const levels = Uint8ClampedArray.from(
    { length: LINEAR_STEPS + 1 },
    (_, step) => 255 * toSrgb(step / LINEAR_STEPS),
  );
  const levelOf = (light: number): number =>
    levels[Math.round(Math.min(Math.max(light, 0), 1) * LINEAR_STEPS)] ?? 0;
  const m = TO_SRGB[primaries] ?? IDENTITY;

  for (let at = 0; at < data.length; at += channels) {
    const r = linear[data[at] ?? 0] ?? 0;
    const g = linear[data[at + 1] ?? 0] ?? 0;
    const b = linear[data[at + 2] ?? 0] ?? 0;
    const gain = hdrCurve ? highlightGain(Math.max(r, g, b)) : 1;
    data[at] = levelOf(gain * (m[0] * r + m[1] * g + m[2] * b));
    data[at + 1] = levelOf(gain * (m[3] * r + m[4] * g + m[5] * b));
    data[at + 2] = levelOf(gain * (m[6] * r + m[7] * g + m[8] * b));
  }
}

/** The factor that dims a highlight into range. All three channels use the same one, which keeps the hue. */
function highlightGain(peak: number): number {
  if (peak <= KNEE) return 1;
  const excess = (peak - KNEE) / (1 - KNEE);
  return (KNEE + ((1 - KNEE) * excess) / (1 + excess)) / peak;
}

function fromSrgb(signal: number): number {
  return signal <= 0.04045 ? signal / 12.92 : ((signal + 0.055) / 1.055) ** 2.4;
}

function toSrgb(light: number): number {
  return light <= 0.0031308 ? light * 12.92 : 1.055 * light ** (1 / 2.4) - 0.055;
}
