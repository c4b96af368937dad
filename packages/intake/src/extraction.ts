import { Worker } from "node:worker_threads";
import { describeBytes, type Result, refuse } from "@penstock/contracts";
import pLimit from "p-limit";
import {
  EXTRACTION_HEAP_MB,
  EXTRACTION_SECONDS,
  type ExtractionRequest,
  unpackedLimit,
} from "./documents/bounds.ts";

// Long enough for the next file of a folder to find the libraries loaded.
const IDLE_MS = 2000;

/** Each with the timer that retires it. */
const idle = new Map<Worker, NodeJS.Timeout>();
const inTurn = pLimit(1);

/** How many documents this process reads at once. Each can take the whole of its limits on memory. */
export function setDocumentThreads(count: number): void {
  inTurn.concurrency = count;
}

/** A document's text, from a thread with bounded memory and time. */
export function extractText(request: ExtractionRequest): Promise<Result<string>> {
  return inTurn(extractInThread, request);
}

function extractInThread(request: ExtractionRequest): Promise<Result<string>> {
  const [thread = startThread()] = idle.keys();
  clearTimeout(idle.get(thread));
  idle.delete(thread);

  return new Promise((resolve, reject) => {
    const tooLarge = (limit: string): void => {
      release();
      void thread.terminate();
      resolve(
        refuse(
          "document_too_large",
          `Reading the document went over the limit of ${limit}. Split it, or save it as plain text.`,
        ),
      );
    };
    const deadline = setTimeout(() => tooLarge(`${EXTRACTION_SECONDS} seconds`), EXTRACTION_SECONDS * 1000);
    const onExit = (): void => tooLarge(`${describeBytes(unpackedLimit(request.limits))} unpacked`);
    const onError = (error: NodeJS.ErrnoException): void => {
      if (error.code === "ERR_WORKER_OUT_OF_MEMORY") tooLarge(`${EXTRACTION_HEAP_MB} MB of memory`);
      release();
      reject(error);
    };
    const onMessage = (result: Result<string>): void => {
      release();
      idle.set(thread, setTimeout(() => retire(thread), IDLE_MS).unref());
      thread.unref();
      resolve(result);
    };
    function release(): void {
      clearTimeout(deadline);
      thread.off("message", onMessage).off("error", onError).off("exit", onExit);
    }
    thread.on("message", onMessage).on("error", onError).on("exit", onExit).postMessage(request);
  });
}

function startThread(): Worker {
  const thread = new Worker(new URL("../dist/document-thread.js", import.meta.url), {
    resourceLimits: { maxOldGenerationSizeMb: EXTRACTION_HEAP_MB },
    // What a library prints may quote the document, so it goes nowhere.
    stdout: true,
    stderr: true,
  });
  // An error between documents belongs to nobody, and must not end the process.
  return thread.on("error", () => retire(thread));
}

function retire(thread: Worker): void {
  idle.delete(thread);
  void thread.terminate();
}
