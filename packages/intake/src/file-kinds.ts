import { createReadStream } from "node:fs";
import { extname } from "node:path";
import { buffer } from "node:stream/consumers";
import { namesImageFile } from "./catalogues/image-list.ts";
import { textHead } from "./formats/text.ts";

const DOCUMENT_EXTENSIONS = new Set([".txt", ".md", ".markdown", ".html", ".htm", ".pdf", ".docx"]);
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what tells binary from text
const CONTROL = /[\0-\x08\x0e-\x19]/g;
const REMARKS = /^(?:\s*(?:\/\/ |#|```).*\n)+/;
const ROOT_ELEMENT = /^\s*(?:<[?!][^>]*>\s*)*<([\w:]+)/;

const countControls = (text: string): number => text.match(CONTROL)?.length ?? 0;

/** What a file is by its content, since extensions are often wrong and an upload may have no name. */
export interface FileFormat {
  format: "text" | "json" | "xml" | "html" | "zip" | "pdf" | "other";
  /** What an error message calls the format. */
  description: string;
  /** The start of its text. */
  head: string;
  isImage?: boolean;
}

export function isDocumentName(name: string): boolean {
  return DOCUMENT_EXTENSIONS.has(extname(name).toLowerCase());
}

/** A damaged image still counts by its name, so that it is rejected as an image and not misread as a table. */
export async function isImageFile(file: string): Promise<boolean> {
  return namesImageFile(file) || (await fileFormat(file)).isImage === true;
}

export async function fileFormat(file: string): Promise<FileFormat> {
  const raw = (await buffer(createReadStream(file, { start: 0, end: 4095 }))).toString("latin1");
  if (raw.startsWith("PK\x03\x04")) return { format: "zip", description: "a ZIP archive", head: "" };
  if (/^\s*%PDF-/.test(raw)) return { format: "pdf", description: "a PDF", head: "" };
  const head = await textHead(file);
  // Signatures as short as "BM" also start ordinary headers, so they count only in a file that is not text.
  const type = countControls(raw) > 2 ? await (await import("file-type")).fileTypeFromFile(file) : undefined;
  // The byte order mark of UTF-16 is also how MPEG audio starts.
  if (!type || /xml|text|audio\/mpeg/.test(type.mime)) return { ...textFormat(head.slice(0, 4096)), head };
  const description =
    type.ext === "cfb" ? "an old or password-protected Office file" : `a ${type.ext.toUpperCase()} file`;
  return { format: "other", description, head, isImage: type.mime.startsWith("image/") };
}

function textFormat(start: string): Omit<FileFormat, "head"> {
  const isBinary = countControls(start) > Math.max(16, start.length / 20);
  if (isBinary) return { format: "other", description: "a binary file" };
  const root = ROOT_ELEMENT.exec(start)?.[1]?.toLowerCase();
  if (root === "html" || /^\s*<!doctype html/i.test(start))
    return { format: "html", description: "a web page" };
  if (root || /^\s*<[?!]/.test(start)) return { format: "xml", description: "XML", isImage: root === "svg" };
  // A title or header may start with a bracket too: "[Draft] Products".
  const isJson = /^\s*(?:\{|\[\s*(?:[{["\]]|null|$))/.test(start.replace(REMARKS, ""));
  return isJson ? { format: "json", description: "JSON" } : { format: "text", description: "text" };
}
