import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { describeBytes, type Result, refuse } from "@penstock/contracts";
import { FairBudget } from "./admission/fair-budget.ts";
import {
  EXTRACTION_HEAP_MB,
  EXTRACTION_SECONDS,
  type ExtractionRequest,
  unpackedLimit,
} from "./documents/bounds.ts";

/** A thread waits this long for another document, so that a folder's files do not each load the libraries. */
const IDLE_MS = 2000;

/** The threads that wait for a document, each with the timer that will end it. */
const idle = new Map<Worker, NodeJS.Timeout>();
let threads = new FairBudget({ capacity: 1 });

/** Sets, before any is read, how many documents this process reads at once. The limits on memory apply to each. */
export function setDocumentThreads(count: number): void {
  threads = new FairBudget({ capacity: count });
}

/**
 * Reads a document's text in a thread whose memory and time are limited. Tenants take turns.
 * The CLI reads for no tenant, and there each file has a turn of its own.
 */
export function extractText(request: ExtractionRequest, tenantId = request.file): Promise<Result<string>> {
  return threads.hold(tenantId, 1, () => extractInThread(request));
}

async function extractInThread(request: ExtractionRequest): Promise<Result<string>> {
  const [thread = startThread()] = idle.keys();
  clearTimeout(idle.get(thread));
  idle.delete(thread);

  const finished = new AbortController();
  const unpacked = `${describeBytes(unpackedLimit(request.limits))} unpacked`;
  try {
    thread.postMessage(request);
    return await Promise.race([
      once(thread, "message", finished).then(([result]) => {
        idle.set(thread, setTimeout(retire, IDLE_MS, thread).unref());
        thread.unref();
        return result;
      }),
      // The thread exits by itself when a PDF unpacks to more than the limit.
      once(thread, "exit", finished).then(() => tooLarge(unpacked)),
      sleep(EXTRACTION_SECONDS * 1000, tooLarge(`${EXTRACTION_SECONDS} seconds`), {
        signal: finished.signal,
      }),
    ]);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_WORKER_OUT_OF_MEMORY") throw error;
    return tooLarge(`${EXTRACTION_HEAP_MB} MB of memory`);
  } finally {
    finished.abort();
    if (!idle.has(thread)) retire(thread);
  }
}

function tooLarge(limit: string): Result<never> {
  const advice = "Split it, or save it as plain text.";
  return refuse("document_too_large", `Reading the document went over the limit of ${limit}. ${advice}`);
}

function startThread(): Worker {
  const thread = new Worker(new URL("../dist/document-thread.js", import.meta.url), {
    resourceLimits: { maxOldGenerationSizeMb: EXTRACTION_HEAP_MB },
    // What a library prints may quote the document, so it is kept out of this process's output.
    stdout: true,
    stderr: true,
  });
  // Without this listener, an error in an idle thread would end the whole process.
  return thread.on("error", () => retire(thread));
}

function retire(thread: Worker): void {
  idle.delete(thread);
  void thread.terminate();
}
