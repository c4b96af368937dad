import { Table } from "@mantine/core";
import type { ReactNode } from "react";

export interface Column<Row> {
  title: string;
  cell(row: Row): ReactNode;
  /** For figures. */
  right?: boolean;
  /** For a user's text, which wraps but keeps at least this many pixels. Other cells stay on one line. */
  least?: number;
}

interface RowsProps<Row> {
  rows: Row[];
  /** A column that does not apply is `false`. */
  columns: (Column<NoInfer<Row>> | false)[];
  /** For rows that move, or hold state. */
  keyOf?(row: Row): string;
}

/** A cell that needs this many pixels holds sentences, and gets a line of its own on a phone. */
const PROSE_PIXELS = 200;

function classOf({ right, least }: Pick<Column<never>, "right" | "least">): string | undefined {
  if (least) return least < PROSE_PIXELS ? "text" : "text prose";
  return right ? "figure" : undefined;
}

export function Rows<Row>({ rows, columns, keyOf }: RowsProps<Row>): ReactNode {
  const shown = columns.filter((column) => column !== false);
  return (
    <div className="rows">
      <Table>
        <Table.Thead>
          <Table.Tr>
            {shown.map((column) => (
              <Table.Th key={column.title} c="dimmed" fw={500} className={classOf(column)}>
                {column.title}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {rows.map((row, index) => (
            <Table.Tr key={keyOf?.(row) ?? index}>
              {shown.map((column) => (
                <Table.Td
                  key={column.title}
                  data-title={column.title}
                  className={classOf(column)}
                  __vars={{ "--text-width": `${column.least ?? 0}px` }}
                >
                  {column.cell(row)}
                </Table.Td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </div>
  );
}
