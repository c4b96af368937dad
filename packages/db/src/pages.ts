import type { Page } from "@penstock/contracts";

/** `rows` was read with a limit one above `limit`; that one row says whether there is a next page. */
export function toPage<Row>(rows: Row[], limit: number, cursorOf: (row: Row) => string): Page<Row> {
  const data = rows.slice(0, limit);
  const last = data.at(-1);
  return { data, next: rows.length > limit && last ? cursorOf(last) : null };
}

/** Every page of a list, in turn. */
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
