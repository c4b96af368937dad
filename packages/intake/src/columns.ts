import { maskCredentials, type ReadOptions } from "@penstock/contracts";
import { shortened } from "./checks.ts";
import { BARE_STRING } from "./formats/records.ts";
import { InputError, optionName } from "./input-error.ts";
import type { Row } from "./reading.ts";

/** A column's key, or a pattern for a whole key. */
export type ColumnName = string | RegExp;

const LISTED_COLUMNS = 60;

/** `Image Src`, `image_src` and `imageSrc` all give the same key. */
export function columnKey(name: string): string {
  if (name === BARE_STRING) return name;
  const plain = name.slice(0, 200).normalize("NFKD").toLowerCase();
  return plain.replace(/^g:/, "").replace(/[^\p{L}\p{N}]/gu, "") || plain.trim();
}

/** The columns with these names: in the order of the names, then in the file's order. */
export function findColumns(keys: string[], names: ColumnName[] = []): number[] {
  const found = new Set<number>();
  for (const name of names) {
    for (const [index, key] of keys.entries()) {
      if (typeof name === "string" ? key === name : name.test(key)) found.add(index);
    }
  }
  return [...found];
}

/** The keys that an option names: one column, or several with commas between them. */
export function optionKeys(option: string): string[] {
  return [option, ...option.split(",")].map(columnKey).filter((key) => key !== "");
}

export function firstFilled(cells: string[], columns: number[]): string {
  for (const column of columns) {
    const cell = cells[column]?.trim();
    if (cell) return cell;
  }
  return "";
}

type ColumnOption = "idColumn" | "urlColumn" | "textColumn";

/** Refuses a file for the column that `option` names. `unrecognized` is the cause to give if the option is unset. */
export function noUsableColumn(
  columns: string[],
  option: ColumnOption,
  options: ReadOptions,
  unrecognized = "",
): InputError {
  const problem = options[option] ? `There is no column "${shortened(options[option], 80)}".` : unrecognized;
  const names = columns.filter((name) => name !== "");
  const listed = names
    .slice(0, LISTED_COLUMNS)
    .map((name) => JSON.stringify(shortened(maskCredentials(name.slice(0, 1000)), 40)));
  const more = names.length > LISTED_COLUMNS ? ` and ${names.length - LISTED_COLUMNS} more` : "";
  return new InputError(
    "no_usable_column",
    `${problem} Columns found: ${listed.join(", ")}${more}. Name the right one with ${optionName(option)}, or add a header row if the file has none.`,
  );
}

export function tooManyCells({ number, cells, columns }: Row): string {
  return `Row ${number} has ${cells.length} cells but the header has ${columns.length}. Put quotes around any cell that holds the separator.`;
}
