import { stat } from "node:fs/promises";
import { extname } from "node:path";
import { describeBytes, type Limits } from "@penstock/contracts";
import { documentTooLarge, newDraft, rejected, withText } from "../checks.ts";
import { extractText } from "../extraction.ts";
import type { FileFormat } from "../file-kinds.ts";
import { wholeText } from "../formats/text.ts";
import type { FileDraft } from "../reading.ts";
import { unpackedLimit } from "./bounds.ts";

const BY_EXTENSION = new Map<string, FileFormat["format"]>([
  [".pdf", "pdf"],
  [".docx", "zip"],
  [".html", "html"],
  [".htm", "html"],
]);

/** A file that is one document. Whatever is wrong with it makes a rejected draft, so that a folder goes on. */
export async function documentDraft(
  file: string,
  name: string,
  found: FileFormat,
  limits: Limits,
): Promise<FileDraft> {
  const draft = newDraft(name, 1);
  const { size } = await stat(file);
  // What is named PDF or DOCX and looks like text is an error page or a broken download.
  const isText = size > 0 && !["pdf", "zip", "other"].includes(found.format);
  const format = (isText && BY_EXTENSION.get(extname(name).toLowerCase())) || found.format;
  if (format === "other")
    return rejected(
      draft,
      "unsupported_format",
      `This is ${found.description}. Save it as DOCX, PDF or plain text.`,
    );
  if (format !== "pdf" && format !== "zip" && format !== "html") {
    // UTF-16 takes twice the bytes.
    return size > 2 * limits.documentBytes + 2
      ? documentTooLarge(draft, limits)
      : withText(draft, await wholeText(file), limits);
  }
  if (size > unpackedLimit(limits)) {
    return rejected(
      draft,
      "document_too_large",
      `The file is over the limit of ${describeBytes(unpackedLimit(limits))} for one document.`,
    );
  }
  const text = await extractText({ file, format: format === "zip" ? "docx" : format, limits });
  if (!text.ok) return rejected(draft, text.reason.code, text.reason.message);
  if (format === "pdf" && text.value.trim() === "") {
    return rejected(
      draft,
      "empty_document",
      "The PDF has no text. If it is a scan, run it through OCR first.",
    );
  }
  return withText(draft, text.value, limits);
}
