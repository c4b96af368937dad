import { existsSync } from "node:fs";
import { access, constants, readFile, stat } from "node:fs/promises";
import { dirname, extname, join, resolve } from "node:path";
import type { Kind } from "@penstock/contracts";
import { CommandError, UsageError } from "../failures.ts";

export const SHEET_FILE = "index.html";
export const SHEET_MARK = '<meta name="generator" content="Penstock">';

export function summaryFormat(out: string): "csv" | "jsonl" {
  const extension = extname(out).toLowerCase();
  if (extension === ".csv" || extension === "") return "csv";
  if (extension === ".jsonl" || extension === ".ndjson") return "jsonl";
  throw new UsageError(`--out must name a .csv or .jsonl file, not ${out}.`);
}

/** Finds out before the work, and not after it, that its results could not be saved. */
export async function checkOut(kind: Kind, out: string): Promise<void> {
  let nearest = resolve(out);
  while (!existsSync(nearest)) nearest = dirname(nearest);
  const wantsFolder = kind === "thumbnail" || nearest !== resolve(out);
  if ((await stat(nearest)).isDirectory() !== wantsFolder) {
    throw new UsageError(
      `--out: ${nearest} is ${wantsFolder ? "a file, not a folder" : "a folder, not a file"}.`,
    );
  }
  await access(nearest, constants.W_OK).catch(() => {
    throw new CommandError(`--out: ${nearest} may not be written to.`);
  });
  if (kind === "summary") return void summaryFormat(out);
  const sheet = join(out, SHEET_FILE);
  if (existsSync(sheet) && !(await readFile(sheet)).includes(SHEET_MARK)) {
    throw new CommandError(
      `${sheet} is not a contact sheet, and would be overwritten. Choose another --out.`,
    );
  }
}
