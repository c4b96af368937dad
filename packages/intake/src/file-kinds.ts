import { extname } from "node:path";
import { namesImageFile } from "./catalogues/image-list.ts";
import { textHead } from "./formats/text.ts";

const DOCUMENT_EXTENSIONS = new Set([".txt", ".md", ".markdown", ".html", ".htm", ".pdf", ".docx"]);

export function isDocumentName(name: string): boolean {
  return DOCUMENT_EXTENSIONS.has(extname(name).toLowerCase());
}

/** A damaged image still counts by its name, so that it is rejected as an image and not misread as a table. */
export async function isImageFile(file: string): Promise<boolean> {
  if (namesImageFile(file)) return true;
  const type = await binaryType(file);
  return type
    ? type.mime.startsWith("image/")
    : /^\s*(?:<[?!][^>]*>\s*)*<svg[\s>]/.test(await textHead(file, 1));
}

/** What the first bytes say, unless they are text. */
export async function binaryType(file: string): Promise<{ ext: string; mime: string } | undefined> {
  // Signatures as short as "BM" also start ordinary headers.
  // biome-ignore lint/suspicious/noControlCharactersInRegex: these are what tells binary from text
  if (!/^%PDF-|[\0-\x08\x0e-\x19]/.test((await textHead(file, 1)).slice(0, 512))) return undefined;
  const { fileTypeFromFile } = await import("file-type");
  return fileTypeFromFile(file);
}
