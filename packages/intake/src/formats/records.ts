import type { Row } from "../reading.ts";

const FLATTENED_LEVELS = 4;

/** The column of a value that has no name: a line of a bare list, or a string in a JSON array. */
export const BARE_STRING = "(value)";

/** Stands for a record that could not be parsed. */
export class BrokenRecord {
  readonly problem: string;

  constructor(problem: string) {
    this.problem = problem;
  }
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/**
 * Turns records into rows, so that one set of layouts serves every format. A list becomes a repeated
 * column, and a nested field a column such as `image.src`.
 */
export async function* recordRows(groups: AsyncIterable<unknown[]>): AsyncGenerator<Row[]> {
  let previous: string[] = [];
  let count = 0;

  function rowOf(value: unknown): Row {
    const row: Row = { number: ++count, columns: [], cells: [] };
    const record = typeof value === "string" ? { [BARE_STRING]: value } : value;
    if (record instanceof BrokenRecord) return { ...row, problem: record.problem };
    if (!isRecord(record))
      return { ...row, problem: `is not ${value === undefined ? "valid JSON" : "a JSON object"}` };
    row.record = record;
    flatten(record, "", 0, row);
    const { columns } = row;
    if (columns.length === previous.length && columns.every((name, index) => name === previous[index])) {
      row.columns = previous;
    }
    previous = row.columns;
    return row;
  }

  for await (const values of groups) yield values.map(rowOf);
}

function flatten(value: unknown, name: string, level: number, row: Row): void {
  if (typeof value !== "object" || value === null) {
    row.columns.push(name);
    row.cells.push(String(value ?? ""));
  } else if (level < FLATTENED_LEVELS && Array.isArray(value)) {
    for (const element of value.length > 0 ? byPosition(value) : [null])
      flatten(element, name, level + 1, row);
  } else if (level < FLATTENED_LEVELS) {
    for (const [key, field] of Object.entries(value))
      flatten(field, name ? `${name}.${key}` : key, level + 1, row);
  }
}

function byPosition(list: unknown[]): unknown[] {
  const position = (element: unknown): number =>
    isRecord(element) && typeof element.position !== "object" ? Number(element.position) : Number.NaN;
  return list.every((element) => position(element) >= 0)
    ? list.toSorted((a, b) => position(a) - position(b))
    : list;
}
