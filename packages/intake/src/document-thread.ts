// The entry of the thread that extraction.ts starts. It reads one document at a time.
import { parentPort } from "node:worker_threads";
import { type Result, refuse } from "@penstock/contracts";
import type { ExtractionRequest } from "./documents/bounds.ts";
import { wholeText } from "./formats/text.ts";
import { InputError } from "./input-error.ts";

parentPort?.on("message", async (request: ExtractionRequest) => {
  parentPort?.postMessage(await outcome(request));
});

async function outcome(request: ExtractionRequest): Promise<Result<string>> {
  try {
    return { ok: true, value: await extract(request) };
  } catch (error) {
    if (error instanceof InputError) {
      return refuse(error.code === "file_too_large" ? "document_too_large" : "decode_failed", error.message);
    }
    // The library's own message is left out, because it may quote the document.
    return refuse(
      "decode_failed",
      `The ${request.format.toUpperCase()} file is damaged. Save or download it again.`,
    );
  }
}

async function extract({ file, format, limits }: ExtractionRequest): Promise<string> {
  if (format === "pdf") return (await import("./documents/pdf.ts")).pdfText(file, limits);
  if (format === "docx") return (await import("./documents/docx.ts")).docxText(file, limits);
  const text = (await import("./formats/html-text.ts")).htmlToText(await wholeText(file));
  if (text !== undefined) return text;
  throw new InputError("file_too_large", "The HTML is nested too deeply. Save the page as plain text.");
}
