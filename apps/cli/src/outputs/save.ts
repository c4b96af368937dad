import { mkdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Batch } from "@penstock/contracts";
import type { Session } from "../session.ts";
import { counted } from "../terminal/format.ts";
import { oneLine } from "../terminal/text.ts";
import { SHEET_FILE, summaryFormat } from "./check-out.ts";
import { replaceFile } from "./replace-file.ts";
import { saveThumbnails } from "./save-thumbnails.ts";

/** Writes what --out stands for, and returns lines that say where it is. */
export async function save(session: Session, batch: Batch, out: string): Promise<string[]> {
  if (batch.kind === "thumbnail") {
    const written = await saveThumbnails(session, batch, out);
    return [
      `Saved ${counted(written, "thumbnail")}, results.csv and results.jsonl in ${oneLine(out)}`,
      `Contact sheet: ${oneLine(join(out, SHEET_FILE))}`,
    ];
  }
  await mkdir(dirname(out), { recursive: true });
  await replaceFile(out, await session.client.batches.results(batch.id, summaryFormat(out)));
  return [`Saved the results in ${oneLine(out)}`];
}
