import type { Limits } from "@penstock/contracts";

export const EXTRACTION_SECONDS = 30;
export const EXTRACTION_HEAP_MB = 192;

/** The most that a PDF or DOCX file may be, packed or unpacked: 100 MB by default. */
export function unpackedLimit(limits: Limits): number {
  return Math.max(20 * limits.documentBytes, 16 * 1024 * 1024);
}

export interface ExtractionRequest {
  file: string;
  format: "pdf" | "docx" | "html";
  limits: Limits;
}
