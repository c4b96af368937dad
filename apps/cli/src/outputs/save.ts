import { mkdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Client } from "@penstock/client";
import type { Batch } from "@penstock/contracts";
import { counted } from "../terminal/format.ts";
import { oneLine } from "../terminal/text.ts";
import { SHEET_FILE, summaryFormat } from "./check-out.ts";
import { replaceFile } from "./replace-file.ts";
import { saveThumbnails } from "./save-thumbnails.ts";

/** Writes what --out stands for, and returns lines that say where it is. */
export async function save(client: Client, batch: Batch, out: string): Promise<string[]> {
  if (batch.kind === "thumbnail") {
    const written = await saveThumbnails(client, batch, out);
    return [
      `Saved ${counted(written, "thumbnail")}, results.csv and results.jsonl in ${oneLine(out)}`,
      `Contact sheet: ${oneLine(join(out, SHEET_FILE))}`,
    ];
  }
  await mkdir(dirname(out), { recursive: true });
  await replaceFile(out, await client.batches.results(batch.id, summaryFormat(out)));
  return [`Saved the results in ${oneLine(out)}`];
}
