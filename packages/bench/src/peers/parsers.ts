// Baselines: each library parses a whole file in memory, without the layouts, checks and limits that Penstock adds.
import { unzipSync } from "fflate";
import { convert } from "html-to-text";
import { Parser } from "htmlparser2";
import papa from "papaparse";
import { extractText } from "unpdf";

export type BareParser = (file: Buffer) => unknown;

export const csv: BareParser = (file) => papa.parse(file.toString());
export const json: BareParser = (file) => JSON.parse(file.toString());
export const jsonLines: BareParser = (file) =>
  file
    .toString()
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
export const xml: BareParser = (file) => new Parser({}, { xmlMode: true }).end(file.toString());
export const office: BareParser = (file) =>
  Object.values(unzipSync(file)).map((part) => xml(Buffer.from(part)));
export const html: BareParser = (file) => convert(file.toString(), { wordwrap: false });
export const pdf: BareParser = (file) => extractText(new Uint8Array(file));
