import { fork } from "node:child_process";
import { once } from "node:events";
import type { Socket } from "node:net";
import type { Result } from "@penstock/contracts";
import type { Raster } from "./pixels/raster.ts";
import type { Size } from "./pixels/size.ts";

const ENTRY = new URL("../dist/decode-process.js", import.meta.url);
const DEADLINE_MS = 120_000;
/** Starting a process takes ten times as long as drawing a logo, so one waits this long for another job. */
const IDLE_MS = 2000;
/** One that has grown past this is ended, which gives back the memory that WebAssembly never frees. */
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

interface DecodeProcess {
  ask(job: IsolatedJob): Promise<IsolatedAnswer>;
  kill(): void;
}

/** Each with the timer that will end it. */
const idle = new Map<DecodeProcess, NodeJS.Timeout>();

/**
 * Decodes off the event loop. It takes a process, because a thread cannot be stopped inside native code,
 * where an SVG can spend hours.
 */
export async function decodeIsolated(job: IsolatedJob, signal?: AbortSignal): Promise<Result<Raster>> {
  signal?.throwIfAborted();
  const [decoder = startProcess()] = idle.keys();
  leaveIdle(decoder);
  const deadline = setTimeout(decoder.kill, DEADLINE_MS);
  signal?.addEventListener("abort", decoder.kill);
  try {
    const { result, residentBytes } = await decoder.ask(job);
    signal?.throwIfAborted();
    // After a refusal it may still be drawing, or its decoder may be in a broken state.
    if (result.ok && residentBytes <= MAX_IDLE_BYTES)
      idle.set(decoder, setTimeout(decoder.kill, IDLE_MS).unref());
    else decoder.kill();
    return result;
  } catch (error) {
    decoder.kill();
    throw signal?.aborted ? signal.reason : error;
  } finally {
    clearTimeout(deadline);
    signal?.removeEventListener("abort", decoder.kill);
  }
}

function leaveIdle(decoder: DecodeProcess): void {
  clearTimeout(idle.get(decoder));
  idle.delete(decoder);
}

function startProcess(): DecodeProcess {
  const child = fork(ENTRY, {
    execArgv: [],
    serialization: "advanced",
    stdio: ["ignore", "ignore", "pipe", "ipc"],
  });
  // A job's deadline keeps this process running. An idle child does not, and ends with it.
  for (const handle of [child, child.channel, child.stderr as Socket | null]) handle?.unref();
  let stderr = "";
  child.stderr?.on("data", (chunk) => {
    stderr = `${stderr}${chunk}`.slice(-2000);
  });
  const ended = new AbortController();
  function end(error: Error): void {
    leaveIdle(decoder);
    ended.abort(error);
  }
  child.on("error", end).once("close", (code, killedBy) => {
    end(new Error(`The decoder ended with ${killedBy ?? `code ${code}`}. ${stderr}`));
  });

  const decoder: DecodeProcess = {
    async ask(job) {
      child.send(job);
      const [answer] = await once(child, "message", ended).catch(() => Promise.reject(ended.signal.reason));
      return answer;
    },
    kill() {
      leaveIdle(decoder);
      child.kill("SIGKILL");
    },
  };
  return decoder;
}
