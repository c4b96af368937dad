// The entry of the child process that isolated.ts starts. It answers one job at a time until it is killed.
import { type Result, refuse } from "@penstock/contracts";
import sharp from "sharp";
import type { IsolatedAnswer, IsolatedJob } from "../../isolated.ts";
import { refuseUndecodable } from "../../open/refusals.ts";
import type { Raster } from "../../pixels/raster.ts";
import { decodeBmp } from "./bmp.ts";
import { drawSvg } from "./svg.ts";

const SVG_SECONDS = 10;
const SVG_MEGABYTES = 1024;

function answer(result: Result<Raster>): void {
  process.send?.({ result, residentBytes: process.memoryUsage.rss() } satisfies IsolatedAnswer);
}

/** Counts CPU time, not elapsed time, so that a busy machine does not refuse a good SVG. */
function enforceSvgLimits(atStart: NodeJS.CpuUsage): void {
  const { user, system } = process.cpuUsage(atStart);
  if (user + system > SVG_SECONDS * 1e6 || process.memoryUsage.rss() > SVG_MEGABYTES * 2 ** 20) {
    const limits = `${SVG_SECONDS} seconds and ${SVG_MEGABYTES} MB`;
    answer(refuse("decode_failed", `The SVG is too complex to draw within the limits of ${limits}.`));
  }
}

sharp.concurrency(1);
sharp.cache(false);
// The process kills itself when its parent is gone. An ordinary exit would wait for an endless drawing.
process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
// Ctrl-C and service managers signal the whole group, while the parent still wants to finish its items.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});

process.on("message", async ({ format, bytes, size }: IsolatedJob) => {
  const watch = format === "svg" ? setInterval(enforceSvgLimits, 100, process.cpuUsage()) : undefined;
  // libheif is loaded only when needed, and outside the try: a failure to load it is no fault of the file.
  const decode =
    format === "svg" ? drawSvg : format === "bmp" ? decodeBmp : (await import("./heif.ts")).decodeHeif;
  try {
    answer({ ok: true, value: await decode(bytes, size) });
  } catch (error) {
    answer(refuseUndecodable(format, error));
  }
  clearInterval(watch);
});
