import { Readable } from "node:stream";
import type { Batch, Preset } from "@penstock/contracts";
import {
  eachPage,
  findBatchOrders,
  findReadiness,
  type ItemRow,
  listItems,
  type Queryable,
} from "@penstock/db";
import { type Cell, toCsv } from "@penstock/intake/csv";
import { outputsOf, toItem } from "./item-view.ts";

/** Asking about a large ref for each page would take quadratic time, and remembering every ref much memory. */
const REMEMBERED_FROM_ITEMS = 10;

/** Postgres reads the next page while this one is written. */
function itemPages(db: Queryable, batchId: string): AsyncIterable<ItemRow[]> {
  const pages = eachPage((cursor) => listItems(db, batchId, { cursor, limit: 500 }));
  return Readable.from(pages, { highWaterMark: 1 });
}

export function resultsAsJsonLines(db: Queryable, batch: Batch, baseUrl: string): Readable {
  async function* lines(): AsyncGenerator<string> {
    for await (const rows of itemPages(db, batch.id))
      yield rows.map((row) => `${JSON.stringify(toItem(row, baseUrl))}\n`).join("");
  }
  return Readable.from(lines(), { objectMode: false });
}

const outputColumn = (variant: string, width: number, format: string): string =>
  `${variant}_${width}_${format}`;

function outputColumns(variants: Preset["variants"]): string[] {
  return Object.entries(variants).flatMap(([name, { widths, formats }]) =>
    widths.flatMap((width) => formats.map((format) => outputColumn(name, width, format))),
  );
}

export async function resultsAsCsv(
  db: Queryable,
  tenantId: string,
  batch: Batch,
  baseUrl: string,
): Promise<Readable> {
  const [orders] = await findBatchOrders(db, [batch.id]);
  const columns = batch.kind === "summary" ? ["summary"] : outputColumns(orders?.variants ?? {});

  function toRow(row: ItemRow, ready: boolean): Cell[] {
    const { ref, position, input, state, reason, summary } = row;
    // An upload is named by its id, which can be imported again where its file name could not.
    const url = input.upload ? `upload:${input.upload}` : (input.url ?? input.name ?? null);
    const urls = new Map(
      outputsOf(row, baseUrl).map((each) => [
        outputColumn(each.variant, each.requestedWidth, each.format),
        each.url,
      ]),
    );
    const cells = batch.kind === "summary" ? [summary] : columns.map((column) => urls.get(column) ?? null);
    return [ref, position, url, state, reason?.code ?? null, reason?.message ?? null, ready, ...cells];
  }

  async function* rows(): AsyncGenerator<Cell[]> {
    const isReady = new Map<string, boolean>();
    for await (const page of itemPages(db, batch.id)) {
      const unknown = page.map(({ ref }) => ref).filter((ref) => !isReady.has(ref));
      const found = await findReadiness(db, tenantId, batch.id, unknown);
      for (const { ref, ready } of found) isReady.set(ref, ready);
      for (const row of page) yield toRow(row, row.state === "succeeded" && isReady.get(row.ref) === true);
      for (const { ref, items } of found) if (items < REMEMBERED_FROM_ITEMS) isReady.delete(ref);
    }
  }
  return toCsv(["ref", "position", "url", "state", "reason", "message", "ready", ...columns], rows());
}
