// For tests: files made on the spot, and what reading them gives.
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Limits } from "@penstock/contracts";
import { strToU8, zipSync } from "fflate";
import { readInput } from "./read-input.ts";
import type { FileDraft, Input, InputOptions } from "./reading.ts";

export const limits = Limits.parse({});

type Content = string | Uint8Array;

interface Reading {
  drafts: FileDraft[];
  pages: FileDraft[][];
  layout: string;
  skippedRows: number;
}

export async function withFile<T>(content: Content, use: (file: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), "intake-"));
  try {
    await writeFile(join(folder, "file"), content);
    return await use(join(folder, "file"));
  } finally {
    await rm(folder, { recursive: true });
  }
}

export async function consumed(input: Input): Promise<Reading> {
  const pages: FileDraft[][] = [];
  for await (const page of input.pages) pages.push(page);
  return { drafts: pages.flat(), pages, layout: input.layout, skippedRows: input.skippedRows };
}

export function read(content: Content, options: Partial<InputOptions> = {}): Promise<Reading> {
  return withFile(content, (file) => consumed(readInput(file, { kind: "thumbnail", limits, ...options })));
}

/** Each image as `ref position source`, with a reason code for the source of a rejected one. */
export async function images(content: Content, options: Partial<InputOptions> = {}): Promise<string[]> {
  const { drafts } = await read(content, options);
  return drafts.map(
    (draft) =>
      `${draft.ref} ${draft.position} ${draft.reason?.code ?? draft.url ?? draft.path ?? draft.upload}`,
  );
}

/** Each document as its ref and its text, or its reason code. */
export async function texts(content: Content, options: Partial<InputOptions> = {}): Promise<string[][]> {
  const { drafts } = await read(content, { kind: "summary", ...options });
  return drafts.map((draft) => [draft.ref, draft.reason?.code ?? draft.text ?? ""]);
}

export function zip(parts: Record<string, string>): Uint8Array {
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, text]) => [name, strToU8(text)])));
}
