import type { Entry } from "../reading.ts";

const MAX_DEPTH = 4;

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/**
 * Turns records into rows, so that one set of layouts serves every format. A list becomes a repeated
 * column, and a nested field a column such as `image.src`.
 */
export function recordFlattener(): (value: unknown, row: number) => Entry {
  let previous: string[] = [];
  return (value, row) => {
    const record = typeof value === "string" ? { [BARE_STRING]: value } : value;
    if (!isRecord(record)) {
      const problem = value === undefined ? "is not valid JSON" : "is not a JSON object";
      return { row, columns: [], cells: [], problem };
    }
    const entry: Entry = { row, columns: [], cells: [], record };
    flatten(record, "", 0, entry);
    const { columns } = entry;
    if (columns.length === previous.length && columns.every((name, index) => name === previous[index])) {
      entry.columns = previous;
    }
    previous = entry.columns;
    return entry;
  };
}

/** The column of a value that has no name: a line of a bare list, or a string in a JSON array. */
export const BARE_STRING = "(value)";

function flatten(value: unknown, name: string, depth: number, entry: Entry): void {
  if (typeof value !== "object" || value === null) {
    entry.columns.push(name);
    entry.cells.push(String(value ?? ""));
  } else if (depth >= MAX_DEPTH) {
    return;
  } else if (Array.isArray(value)) {
    for (const element of value.length > 0 ? byPosition(value) : [null])
      flatten(element, name, depth + 1, entry);
  } else {
    for (const [key, field] of Object.entries(value))
      flatten(field, name ? `${name}.${key}` : key, depth + 1, entry);
  }
}

function byPosition(list: unknown[]): unknown[] {
  const placed = (element: unknown): element is { position: number } =>
    isRecord(element) && typeof element.position === "number";
  return list.every(placed) ? list.toSorted((a, b) => a.position - b.position) : list;
}
