import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import type { Socket } from "node:net";
import type { Result } from "@penstock/contracts";
import pTimeout from "p-timeout";
import type { Raster } from "./pixels/raster.ts";
import type { Size } from "./pixels/size.ts";

// This path works from a bundle in dist/ and from here, so this file must stay directly in src/.
const ENTRY = new URL("../dist/decode-process.js", import.meta.url);
const DEADLINE_MS = 120_000;
/** Starting a process takes ten times as long as drawing a logo, so a process waits this long for another job. */
const IDLE_MS = 2000;
/** A process that has grown past this is killed, because WebAssembly never gives memory back. */
const MAX_IDLE_BYTES = 160 * 2 ** 20;

export interface IsolatedJob {
  format: "avif" | "heic" | "bmp" | "svg";
  bytes: Buffer;
  /** The size to decode to. For an SVG, the box to cover. */
  size: Size;
}

export interface IsolatedAnswer {
  result: Result<Raster>;
  residentBytes: number;
}

/** The processes that wait for a job, each with the timer that will kill it. */
const idle = new Map<ChildProcess, NodeJS.Timeout>();

/** Decodes in a child process. A thread could not be stopped inside native code, where an SVG can spend hours. */
export async function decodeIsolated(job: IsolatedJob, signal?: AbortSignal): Promise<Result<Raster>> {
  signal?.throwIfAborted();
  const [child = startProcess()] = idle.keys();
  clearTimeout(idle.get(child));
  idle.delete(child);
  try {
    child.send(job);
    const answer = once(child, "message") as Promise<[IsolatedAnswer]>;
    const [{ result, residentBytes }] = await pTimeout(answer, { milliseconds: DEADLINE_MS, signal });
    // After a refusal the process may still be drawing, or its decoder may be in a broken state.
    if (result.ok && residentBytes <= MAX_IDLE_BYTES)
      idle.set(child, setTimeout(kill, IDLE_MS, child).unref());
    return result;
  } finally {
    if (!idle.has(child)) kill(child);
  }
}

function startProcess(): ChildProcess {
  const child = fork(ENTRY, {
    execArgv: [],
    serialization: "advanced",
    stdio: ["ignore", "ignore", "pipe", "ipc"],
  });
  // An idle child must not keep the parent running. During a job, the deadline's timer does that.
  for (const handle of [child, child.channel, child.stderr as Socket | null]) handle?.unref();
  let stderr = "";
  child.stderr?.on("data", (chunk) => {
    stderr = `${stderr}${chunk}`.slice(-2000);
  });
  // The error fails the job that waits for this child's answer, if there is one.
  child.once("close", (code, killedBy) => {
    child.emit("error", new Error(`The decoder ended with ${killedBy ?? `code ${code}`}. ${stderr}`));
  });
  return child.on("error", () => idle.delete(child));
}

function kill(child: ChildProcess): void {
  // A child that failed to start has no process to kill.
  if (child.pid) child.kill("SIGKILL");
  idle.delete(child);
}
