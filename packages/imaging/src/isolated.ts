import { fork } from "node:child_process";
import type { Result } from "@penstock/contracts";
import type { Raster } from "./raster.ts";
import type { Size } from "./size.ts";

const ENTRY = new URL("../dist/decode-process.js", import.meta.url);
const DEADLINE_MS = 120_000;

export interface IsolatedJob {
  format: "avif" | "heic" | "bmp" | "svg";
  bytes: Buffer;
  /** The size to decode to. For an SVG, the box to cover. */
  size: Size;
}

/**
 * Decodes off the event loop. It takes a process, because a thread cannot be stopped inside native code,
 * where an SVG can spend hours. Its end also gives back the memory that WebAssembly never frees.
 */
export async function decodeIsolated(job: IsolatedJob, signal?: AbortSignal): Promise<Result<Raster>> {
  signal?.throwIfAborted();
  const child = fork(ENTRY, {
    execArgv: [],
    serialization: "advanced",
    stdio: ["ignore", "ignore", "pipe", "ipc"],
    killSignal: "SIGKILL",
    timeout: DEADLINE_MS,
    signal,
  });
  let stderr = "";
  child.stderr?.on("data", (chunk) => {
    stderr = `${stderr}${chunk}`.slice(-2000);
  });

  return new Promise((resolve, reject) => {
    let result: Result<Raster> | undefined;
    child.once("message", (message: Result<Raster>) => {
      result = message;
      child.kill("SIGKILL");
    });
    child.on("error", (error) => {
      child.kill("SIGKILL");
      reject(signal?.aborted ? signal.reason : error);
    });
    child.once("close", (code, killedBy) => {
      if (result) resolve(result);
      else reject(new Error(`The ${job.format} decoder ended with ${killedBy ?? `code ${code}`}. ${stderr}`));
    });
    child.send(job);
  });
}
