import { stat } from "node:fs/promises";
import { extname } from "node:path";
import { describeBytes, type Result, refuse } from "@penstock/contracts";
import { textTooLong } from "../checks.ts";
import { extractText } from "../extraction.ts";
import type { FileFormat } from "../file-kinds.ts";
import { wholeText } from "../formats/text.ts";
import type { InputOptions } from "../reading.ts";
import { unpackedLimit } from "./bounds.ts";

const BY_EXTENSION = new Map<string, FileFormat["format"]>([
  [".pdf", "pdf"],
  [".docx", "zip"],
  [".html", "html"],
  [".htm", "html"],
]);

/** Reads a file that is one document. A fault is returned and not thrown, so that the rest of a folder is read. */
export async function documentText(
  file: string,
  name: string,
  found: FileFormat,
  { limits, tenantId }: InputOptions,
): Promise<Result<string>> {
  const { size } = await stat(file);
  // A file that is named PDF or DOCX and looks like text is an error page or a broken download.
  const isText = size > 0 && !["pdf", "zip", "other"].includes(found.format);
  const format = (isText && BY_EXTENSION.get(extname(name).toLowerCase())) || found.format;
  if (format === "other") {
    return refuse("unsupported_format", `This is ${found.description}. Save it as DOCX, PDF or plain text.`);
  }
  if (format !== "pdf" && format !== "zip" && format !== "html") {
    // UTF-16 takes twice the bytes.
    if (size > 2 * limits.documentBytes + 2) return refuse("document_too_large", textTooLong(limits));
    return { ok: true, value: await wholeText(file) };
  }
  if (size > unpackedLimit(limits)) {
    const limit = describeBytes(unpackedLimit(limits));
    return refuse("document_too_large", `The file is over the limit of ${limit} for one document.`);
  }
  const text = await extractText({ file, format: format === "zip" ? "docx" : format, limits }, tenantId);
  if (format !== "pdf" || !text.ok || text.value.trim() !== "") return text;
  return refuse("empty_document", "The PDF has no text. If it is a scan, run it through OCR first.");
}
