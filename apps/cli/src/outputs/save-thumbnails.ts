import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { PenstockError } from "@penstock/client";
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
import { replaceFile } from "./replace-file.ts";

const ITEMS_AT_ONCE = 3;

/** The local stack's folder is read directly, which is many times quicker than a request for each output. */
async function readOutput({ client, storageUrl }: Session, key: string): Promise<Uint8Array> {
  try {
    if (storageUrl?.startsWith("file:")) return readFileSync(join(fileURLToPath(storageUrl), key));
  } catch {
    // Ask the API instead, which can tell a missing output from a store that is unavailable.
  }
  return client.download(key);
}

/** Returns the number of images written. It writes synchronously, which is quicker for files this small. */
export async function saveThumbnails(session: Session, batch: Batch, out: string): Promise<number> {
  const { client } = session;
  const nameOf = createNamer();
  const sheet = createContactSheet(batch);
  const missing = { count: 0, ref: "" };
  let written = 0;

  async function saveOutput(item: Item, folder: string, output: Output): Promise<SavedOutput> {
    const file = `${folder}/${output.variant}-${output.requestedWidth}.${EXTENSIONS[output.format]}`;
    try {
      writeFileSync(join(out, file), await readOutput(session, output.key));
      written++;
      return { ...output, file };
    } catch (error) {
      if (!(error instanceof PenstockError && error.status === 404)) throw error;
      missing.count++;
      missing.ref ||= item.ref;
      return output;
    }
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
    const items = client.batches.items(batch.id);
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
  if (missing.count === 0) return written;
  throw new CommandError(
    `The store lacks ${counted(missing.count, "output")}, such as one of ${oneLine(missing.ref)}. The rest are in ${out}.`,
  );
}
