import { newDraft, rejected } from "./checks.ts";
import { columnKey, findColumns, firstFilled, noUsableColumn, optionKeys } from "./columns.ts";
import type { TableHints } from "./formats/table.ts";
import { InputError } from "./input-error.ts";
import type { Candidate, FileFacts, InputOptions, Row } from "./reading.ts";

/** How to read the rows that have one set of columns. */
export interface Plan {
  layout: string;
  /** The first of these columns that is filled holds the ref. */
  refs: number[];
  /** How well the layout fits: 1 if only the required column is there, more with an id or a known layout. */
  score: number;
  /** A row that yields no candidate is counted as skipped. */
  read(row: Row, ref: string): Iterable<Candidate>;
}

/** Turns rows into drafts of one kind. Catalogues and tickets each have an interpreter. */
export interface Interpreter {
  plan(keys: string[]): Plan | undefined;
  isBareItem(text: string): boolean;
  /** What to make of a record that lacks the columns which other records have. */
  withoutColumns(row: Row, ref: string): Candidate[];
  noUsableColumn(columns: string[]): InputError;
  noItems(facts: FileFacts): InputError;
}

export const PLAIN = "plain";
const LAST_RANK = Number.MAX_SAFE_INTEGER;
const ANY_REF = ["ref", "id", "sku", "number"];
const REMEMBERED_COLUMNS = 1000;

export function tableHints(interpreter: Interpreter): TableHints {
  return {
    score: (cells) => interpreter.plan(cells.map(columnKey))?.score ?? 0,
    isBareItem: interpreter.isBareItem,
  };
}

/** Reads each row with the layout that fits its columns. A row without cells is a table's header. */
export async function* interpret(
  groups: AsyncIterable<Row[]>,
  interpreter: Interpreter,
  options: InputOptions,
  facts: FileFacts,
): AsyncGenerator<Iterable<Candidate>> {
  const seen = new Set<string>();
  const idKeys = options.idColumn ? optionKeys(options.idColumn) : undefined;
  let bound: { columns: string[]; plan: Plan | undefined; refs: number[] } | undefined;
  let hasId = false;
  let count = 0;

  function bind(columns: string[]): NonNullable<typeof bound> {
    for (const name of columns) if (seen.size < REMEMBERED_COLUMNS) seen.add(name);
    const keys = columns.map(columnKey);
    const plan = interpreter.plan(keys);
    const refs = idKeys || !plan ? findColumns(keys, idKeys ?? ANY_REF) : plan.refs;
    hasId ||= refs.length > 0;
    if (plan && (facts.layout === "" || facts.layout === PLAIN)) facts.layout = plan.layout;
    return { columns, plan, refs };
  }

  function checkColumns(): void {
    if (seen.size === 0) throw new InputError("no_items", "The file holds no rows that could be read.");
    if (facts.layout === "") throw interpreter.noUsableColumn([...seen]);
    if (options.idColumn && !hasId) throw noUsableColumn([...seen], "idColumn", options);
  }

  function* candidates(rows: Row[]): Generator<Candidate> {
    for (const row of rows) {
      if (bound?.columns !== row.columns) bound = bind(row.columns);
      const ref = firstFilled(row.cells, bound.refs);
      if (row.problem) {
        const draft = newDraft(ref.startsWith('"') ? "" : ref, row.number, row.sheet);
        count++;
        yield {
          draft: rejected(draft, "invalid_row", `Row ${row.number} ${row.problem}.`),
          rank: LAST_RANK,
        };
      } else if (row.cells.length === 0 && !row.record) {
        checkColumns();
      } else {
        const before = count;
        for (const candidate of bound.plan?.read(row, ref) ?? interpreter.withoutColumns(row, ref)) {
          count++;
          yield candidate;
        }
        if (count === before) facts.skippedRows++;
      }
    }
  }

  for await (const rows of groups) yield candidates(rows);
  checkColumns();
  if (count === 0) throw interpreter.noItems(facts);
}
