import type { Page } from "@penstock/contracts";

/** `rows` was read with a limit one above `limit`; that one row says whether there is a next page. */
export function toPage<Row>(rows: Row[], limit: number, cursorOf: (row: Row) => string): Page<Row> {
  const data = rows.slice(0, limit);
  const last = data.at(-1);
  return { data, next: rows.length > limit && last ? cursorOf(last) : null };
}

/** Reads a list to its end, and yields each page. */
export async function* eachPage<Row>(
  read: (cursor: string | undefined) => Promise<Page<Row>>,
): AsyncGenerator<Row[]> {
  let cursor: string | undefined;
  do {
    const page = await read(cursor);
    yield page.data;
    cursor = page.next ?? undefined;
  } while (cursor);
}

/** Reads rows in the order of a key, a page at a time. `read` gets the last row of the page before. */
export async function* pagesAfter<Row>(
  read: (last: Row | undefined) => Promise<Row[]>,
): AsyncGenerator<Row[]> {
  for (let rows = await read(undefined); rows.length > 0; rows = await read(rows.at(-1))) yield rows;
}

/** Runs paged work to its end, unless the signal aborts first, and adds up the counts that it yields. */
export async function sumPages(signal: AbortSignal, pages: AsyncIterable<number>): Promise<number> {
  let sum = 0;
  for await (const count of pages) {
    signal.throwIfAborted();
    sum += count;
  }
  return sum;
}
