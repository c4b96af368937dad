import type { Result } from "@penstock/contracts";
import { fileTypeFromBuffer } from "file-type";
import { refuseFormat, refuseNonImage } from "./refusals.ts";

export type SourceFormat = "jpeg" | "png" | "webp" | "gif" | "tiff" | "avif" | "heic" | "bmp" | "svg";

const READABLE: Record<string, SourceFormat> = {
  jpg: "jpeg",
  png: "png",
  apng: "png",
  webp: "webp",
  gif: "gif",
  tif: "tiff",
  avif: "avif",
  heic: "heic",
  bmp: "bmp",
};

/** Names for unsupported formats whose media type is not `image/*`, or whose extension users would not know. */
const UNREADABLE: Record<string, string> = {
  pdf: "PDF",
  eps: "EPS",
  ps: "PostScript",
  jxl: "JPEG XL",
  jp2: "JPEG 2000",
  j2c: "JPEG 2000",
  jxr: "JPEG XR",
};

/** Captures an element's name. Comments match without a name, so that tags inside them are skipped. */
const ROOT_ELEMENT = /<!--.*?(?:-->|$)|<(?:[\w-]{1,32}:)?([a-z][\w-]{0,32})/gis;
const WEB_PAGE = /<(!doctype html|html|head|body|script|meta|title|div|h1|p)[\s>]/i;
const TIFF_SIGNATURES = ["II*\0", "MM\0*"];
const HEAD_BYTES = 64 * 1024;

/** Tells the format from the bytes, or says what else they are. */
export async function sniff(bytes: Buffer): Promise<Result<SourceFormat>> {
  const head = bytes.subarray(0, HEAD_BYTES);
  const type = await fileTypeFromBuffer(bytes).catch(() => undefined);
  // A TIFF that is cut short has often lost the directory by which it would be recognized.
  if (!type && TIFF_SIGNATURES.includes(head.toString("latin1", 0, 4))) return { ok: true, value: "tiff" };
  if (!type || type.ext === "xml") return sniffText(head);

  const format = READABLE[type.ext];
  if (format) return { ok: true, value: format };
  const name = UNREADABLE[type.ext] ?? type.ext.toUpperCase();
  return type.mime.startsWith("image/") || type.ext in UNREADABLE
    ? refuseFormat(name)
    : refuseNonImage(`a file of type ${name}`);
}

function sniffText(head: Buffer): Result<SourceFormat> {
  const text = head.toString().trim();
  if (text === "") return refuseNonImage("an empty file");
  if (/^[{[]/.test(text)) return refuseNonImage("JSON");
  if (text.startsWith("<")) {
    const root = [...text.matchAll(ROOT_ELEMENT)].find(([, name]) => name)?.[1];
    if (root === "svg") return { ok: true, value: "svg" };
    return refuseNonImage(WEB_PAGE.test(text) ? "a web page" : "XML");
  }
  return refuseNonImage(/[\0\ufffd]/.test(text) ? "data of an unknown kind" : "text");
}
