import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import type { Limits } from "@penstock/contracts";
import { unreadable } from "../input-error.ts";
import { unpackedLimit } from "./bounds.ts";

let allowedBytes = 0;

// A thread's memory limit does not cover buffers, and PDF.js has no limit on what a stream unpacks to. Without
// DecompressionStream it unpacks into arrays of its own, so each large one is checked before it is made.
// This module is loaded only in the document thread, whose globals are its own.
Reflect.deleteProperty(globalThis, "DecompressionStream");
globalThis.Uint8Array = new Proxy(Uint8Array, {
  construct(target, parameters, newTarget) {
    const [length] = parameters;
    const isLarge = typeof length === "number" && length >= 1024 * 1024;
    // The thread exits, because PDF.js would catch an exception and go on with part of the text.
    if (isLarge && process.memoryUsage().arrayBuffers + length > allowedBytes) process.exit(1);
    return Reflect.construct(target, parameters, newTarget === Uint8Array ? target : newTarget);
  },
});

/** Unlike `readFile`, this names the position of each read, which an unlinked file needs on macOS. */
async function readFromStart(file: string): Promise<Uint8Array> {
  const bytes = Buffer.alloc((await stat(file)).size);
  let filled = 0;
  for await (const chunk of createReadStream(file, { start: 0 })) filled += chunk.copy(bytes, filled);
  return new Uint8Array(bytes.buffer, bytes.byteOffset, filled);
}

/** Reads the text of each page, and stops once the text is over the limit. */
export async function pdfText(file: string, limits: Limits): Promise<string> {
  // Later versions of unpdf need Node 22.
  const { getDocumentProxy } = await import("unpdf");
  const data = await readFromStart(file);
  allowedBytes = process.memoryUsage().arrayBuffers + data.length + unpackedLimit(limits);
  const pdf = await getDocumentProxy(data, { verbosity: 0, isEvalSupported: false }).catch((error: Error) => {
    if (error.name !== "PasswordException") throw error;
    throw unreadable("The PDF needs a password. Save a copy without one.");
  });
  try {
    let text = "";
    for (let page = 1; page <= pdf.numPages && text.length <= 2 * limits.documentBytes; page++) {
      const content = await pdf.getPage(page);
      for (const item of (await content.getTextContent()).items) {
        if ("str" in item) text += item.hasEOL ? `${item.str}\n` : item.str;
      }
      text += "\n\n";
      content.cleanup();
    }
    return text;
  } finally {
    await pdf.loadingTask.destroy();
  }
}
