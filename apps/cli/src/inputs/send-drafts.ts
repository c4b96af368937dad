import { openAsBlob } from "node:fs";
import type { Client } from "@penstock/client";
import { type Batch, DRAFTS_MEDIA_TYPE, type Draft, type ImportQuery } from "@penstock/contracts";
import { withUnlinkedFile } from "@penstock/intake";
import { pMapIterable } from "p-map";
import { counted } from "../terminal/format.ts";
import { note, showStatus } from "../terminal/output.ts";
import { showsBar, startProgress } from "../terminal/progress.ts";
import type { LocalDraft } from "./local-draft.ts";
import { type Reading, skippedCount } from "./read-inputs.ts";
import { createRemarks } from "./remarks.ts";
import { createUploader } from "./uploader.ts";

const UPLOADS_AT_ONCE = 6;

/** Splits pages with uploads into single drafts. Others stay whole, since a promise for each of a million rows is slow. */
async function* steps(pages: AsyncIterable<LocalDraft[]>): AsyncGenerator<LocalDraft[]> {
  for await (const page of pages) {
    if (page.some(({ file }) => file !== undefined)) yield* page.map((draft) => [draft]);
    else yield page;
  }
}

async function* draftLines(client: Client, reading: Reading, query: ImportQuery): AsyncGenerator<string> {
  const upload = createUploader(client);
  const uploaded = async (step: LocalDraft[]): Promise<Draft[]> =>
    step[0]?.file ? [await upload(step[0])] : step;
  const remarks = createRemarks(query.kind);
  const progress = startProgress("Reading");
  let done = 0;
  const pace = { concurrency: UPLOADS_AT_ONCE, backpressure: 4 * UPLOADS_AT_ONCE };
  for await (const drafts of pMapIterable(steps(reading.pages), uploaded, pace)) {
    drafts.forEach(remarks.see);
    done += drafts.length;
    progress.update({ done });
    yield drafts.map((draft) => `${JSON.stringify(draft)}\n`).join("");
  }
  remarks.lines(reading.facts).forEach(note);
  if (showsBar()) showStatus(`Submitting ${counted(done, "item")}…`);
  yield `${JSON.stringify({ skippedRows: skippedCount(reading.facts) })}\n`;
}

/** Uploads the local files and makes the batch. The drafts wait in a file, so that they can be sent again. */
export function sendDrafts(
  client: Client,
  reading: Reading,
  query: ImportQuery,
  idempotencyKey: string | undefined,
): Promise<Batch> {
  return withUnlinkedFile(draftLines(client, reading, query), async (file) =>
    client.import(await openAsBlob(file), query, { idempotencyKey, contentType: DRAFTS_MEDIA_TYPE }),
  );
}
