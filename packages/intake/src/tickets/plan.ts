import { type ColumnName, findColumns, optionKeys } from "../columns.ts";
import { THREAD_COLUMN, TICKET_LAYOUTS, type TicketLayout } from "./layouts.ts";
import { PRIVACY_FLAG } from "./private-notes.ts";

/** Where a layout's columns are in one file. */
export interface TicketColumns {
  layout: TicketLayout;
  subject: number[];
  /** Each list is one message, taken from the first of its columns that is filled. */
  bodies: number[][];
  /** The user named the columns of text, so a record's thread is not added to them. */
  isNamed: boolean;
  author: number[];
  comments: number[];
  /** Columns that can mark the row's own text as an internal note. */
  privacyFlags: { key: string; index: number }[];
  /** Pairs such as `Reporter Id` and `Reporter`. */
  accounts: [id: number, name: number][];
}

export function ticketColumns(keys: string[], textColumn: string | undefined): TicketColumns | undefined {
  const find = (names: ColumnName[] | undefined): number[] => findColumns(keys, names);
  const named = textColumn ? find(optionKeys(textColumn)) : undefined;
  if (named?.length === 0) return undefined;
  const layout = TICKET_LAYOUTS.find(
    ({ signature, body, commentCells = [] }) =>
      signature.every((column) => find([column]).length > 0) &&
      (named || find([...body, THREAD_COLUMN, ...commentCells]).length > 0),
  );
  if (!layout) return undefined;
  return {
    layout,
    subject: find(layout.subject).filter((index) => !named?.includes(index)),
    bodies: named?.map((index) => [index]) ?? [find(layout.body)],
    isNamed: named !== undefined,
    author: find(layout.author),
    comments: named ? [] : find(layout.commentCells),
    privacyFlags: find([PRIVACY_FLAG]).map((index) => ({ key: keys[index] ?? "", index })),
    accounts: ["reporter", "assignee", "creator", "watchers"].flatMap((role) => {
      const names = find([role]);
      return find([`${role}id`]).map((id, index): [number, number] => [id, names[index] ?? id]);
    }),
  };
}
