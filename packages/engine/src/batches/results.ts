import { Readable } from "node:stream";
import type { Batch } from "@penstock/contracts";
import { type Cell, toCsv } from "@penstock/intake/csv";
import { eachPage } from "@penstock/postgres";
import { findReadiness, listItems } from "../items/items.ts";
import { toItem } from "../items/view.ts";
import type { Records } from "../kind.ts";
import type { ItemRow } from "../rows.ts";
import { type BatchSetup, findBatchSetups } from "./batches.ts";

/** Whether a ref is ready is remembered only if it has this many items: it would be slow to ask for on every page. */
const REMEMBERED_FROM_ITEMS = 10;

/** Postgres reads the next page while this one is written. */
function itemPages(records: Records, batchId: string): AsyncIterable<ItemRow[]> {
  const pages = eachPage((cursor) => listItems(records, batchId, { cursor, limit: 500 }));
  return Readable.from(pages, { highWaterMark: 1 });
}

export function resultsAsJsonLines(records: Records, batch: Batch, baseUrl: string): Readable {
  async function* lines(): AsyncGenerator<string> {
    for await (const rows of itemPages(records, batch.id))
      yield rows.map((row) => `${JSON.stringify(toItem(records, row, baseUrl))}\n`).join("");
  }
  return Readable.from(lines(), { objectMode: false });
}

export async function resultsAsCsv(
  records: Records,
  tenantId: string,
  batch: Batch,
  baseUrl: string,
): Promise<Readable> {
  const { db, kinds } = records;
  const [setup] = await findBatchSetups(db, [batch.id]);
  const { names, source, cells } = kinds[batch.kind].exportColumns(setup as BatchSetup, baseUrl);

  function toRow(row: ItemRow, ready: boolean): Cell[] {
    const { ref, position, state, reason } = row;
    return [
      ref,
      position,
      source(row),
      state,
      reason?.code ?? null,
      reason?.message ?? null,
      ready,
      ...cells(row),
    ];
  }

  async function* rows(): AsyncGenerator<Cell[]> {
    const isReady = new Map<string, boolean>();
    for await (const page of itemPages(records, batch.id)) {
      const unknown = page.map(({ ref }) => ref).filter((ref) => !isReady.has(ref));
      const found = await findReadiness(db, tenantId, batch.id, unknown);
      for (const { ref, ready } of found) isReady.set(ref, ready);
      for (const row of page) yield toRow(row, row.state === "succeeded" && isReady.get(row.ref) === true);
      for (const { ref, items } of found) if (items < REMEMBERED_FROM_ITEMS) isReady.delete(ref);
    }
  }
  return toCsv(["ref", "position", "url", "state", "reason", "message", "ready", ...names], rows());
}
