// The entry of the child process that isolated.ts starts. It answers one job at a time until it is killed.
import { type Result, refuse } from "@penstock/contracts";
import sharp from "sharp";
import type { IsolatedAnswer, IsolatedJob } from "../../isolated.ts";
import { refuseUndecodable } from "../../open/refusals.ts";
import type { Raster } from "../../pixels/raster.ts";
import type { Size } from "../../pixels/size.ts";

type Decoder = (file: Buffer, size: Size) => Promise<Raster>;

const loadHeif = async (): Promise<Decoder> => (await import("./heif.ts")).decodeHeif;
const DECODERS: Record<IsolatedJob["format"], () => Promise<Decoder>> = {
  avif: loadHeif,
  heic: loadHeif,
  bmp: async () => (await import("./bmp.ts")).decodeBmp,
  svg: async () => (await import("./svg.ts")).drawSvg,
};

const SVG_SECONDS = 10;
const SVG_MEGABYTES = 1024;

function answer(result: Result<Raster>): void {
  process.send?.({ result, residentBytes: process.memoryUsage.rss() } satisfies IsolatedAnswer);
}

/** Counts CPU time, so that a busy machine does not turn a good drawing down. */
function enforceSvgLimits(atStart: NodeJS.CpuUsage): void {
  const { user, system } = process.cpuUsage(atStart);
  if (user + system > SVG_SECONDS * 1e6 || process.memoryUsage.rss() > SVG_MEGABYTES * 2 ** 20) {
    const limits = `${SVG_SECONDS} seconds and ${SVG_MEGABYTES} MB`;
    answer(refuse("decode_failed", `The SVG is too complex to draw within the limits of ${limits}.`));
  }
}

sharp.concurrency(1);
sharp.cache(false);
// An ordinary exit would wait for a drawing that may never end.
process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
// Ctrl-C and service managers signal the whole group, while the parent still wants to finish its items.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});

process.on("message", async ({ format, bytes, size }: IsolatedJob) => {
  const watch = format === "svg" ? setInterval(enforceSvgLimits, 100, process.cpuUsage()) : undefined;
  // A decoder that does not load is no fault of the file, so that ends the process.
  const decode = await DECODERS[format]();
  try {
    answer({ ok: true, value: await decode(bytes, size) });
  } catch (error) {
    answer(refuseUndecodable(format, error));
  }
  clearInterval(watch);
});
