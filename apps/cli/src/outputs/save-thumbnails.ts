import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Batch, EXTENSIONS, type Item, type Output } from "@penstock/contracts";
import { pMapIterable } from "p-map";
import { CommandError } from "../failures.ts";
import type { Session } from "../session.ts";
import { counted } from "../terminal/format.ts";
import { startProgress } from "../terminal/progress.ts";
import { oneLine } from "../terminal/text.ts";
import { SHEET_FILE } from "./check-out.ts";
import { createContactSheet, type SavedItem, type SavedOutput } from "./contact-sheet.ts";
import { createNamer } from "./names.ts";
import { readOutput } from "./read-output.ts";
import { replaceFile } from "./replace-file.ts";

const ITEMS_AT_ONCE = 3;
const DAMAGED_NAMED = 20;

function describeDamaged(files: string[]): string[] {
  return [
    `Left out ${counted(files.length, "damaged output")}. Save again once Penstock has made the repair:`,
    ...files
      .toSorted()
      .slice(0, DAMAGED_NAMED)
      .map((file) => `  ${file}`),
    ...(files.length > DAMAGED_NAMED ? ["  and more: in results.jsonl, each output that has no `file`"] : []),
  ];
}

/** Returns the number of images written. It writes synchronously, which is quicker for files this small. */
export async function saveThumbnails(session: Session, batch: Batch, out: string): Promise<number> {
  const { client } = session;
  const nameOf = createNamer();
  const sheet = createContactSheet(batch);
  const missing = { count: 0, ref: "" };
  const damaged: string[] = [];
  let written = 0;

  async function saveOutput(item: Item, folder: string, listed: Output): Promise<SavedOutput> {
    const { checksum: _, ...output } = listed;
    const file = `${folder}/${output.variant}-${output.requestedWidth}.${EXTENSIONS[output.format]}`;
    const bytes = await readOutput(session, listed);
    if (bytes === "missing") {
      missing.count++;
      missing.ref ||= item.ref;
    } else if (bytes === "damaged") {
      damaged.push(file);
    } else {
      writeFileSync(join(out, file), bytes);
      written++;
      return { ...output, file };
    }
    return output;
  }

  async function saveItem(item: Item): Promise<SavedItem> {
    // Named whatever its state, so that a retry changes no other item's name.
    const folder = `thumbnails/${nameOf(item)}`;
    if (!item.outputs?.length) return item;
    mkdirSync(join(out, folder), { recursive: true });
    return {
      ...item,
      outputs: await Promise.all(item.outputs.map((each) => saveOutput(item, folder, each))),
    };
  }

  async function* lines(): AsyncGenerator<string> {
    const progress = startProgress("Saving");
    let done = 0;
    const items = client.batches.items(batch.id, { checksums: true });
    for await (const item of pMapIterable(items, saveItem, { concurrency: ITEMS_AT_ONCE })) {
      sheet.add(item);
      progress.update({ done: ++done, total: batch.counts.requested });
      yield `${JSON.stringify(item)}\n`;
    }
    progress.end();
  }

  mkdirSync(out, { recursive: true });
  await replaceFile(join(out, "results.jsonl"), lines());
  await replaceFile(join(out, "results.csv"), await client.batches.results(batch.id, "csv"));
  await replaceFile(join(out, SHEET_FILE), sheet.html());
  const problems = [
    ...(missing.count > 0
      ? [`The store lacks ${counted(missing.count, "output")}, such as one of ${oneLine(missing.ref)}.`]
      : []),
    ...(damaged.length > 0 ? describeDamaged(damaged) : []),
  ];
  if (problems.length === 0) return written;
  throw new CommandError([...problems, `The rest are in ${out}.`].join("\n"));
}
