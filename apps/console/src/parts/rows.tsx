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

export function Rows<Row>({ rows, columns, keyOf }: RowsProps<Row>): ReactNode {
  const shown = columns.filter((column) => column !== false);
  return (
    <div className="scrolls">
      <Table>
        <Table.Thead>
          <Table.Tr>
            {shown.map(({ title, right }) => (
              <Table.Th
                key={title}
                c="dimmed"
                fw={500}
                ta={right ? "right" : "left"}
                style={{ whiteSpace: "nowrap" }}
              >
                {title}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {rows.map((row, index) => (
            <Table.Tr key={keyOf?.(row) ?? index}>
              {shown.map(({ title, cell, right, least }) => (
                <Table.Td
                  key={title}
                  ta={right ? "right" : "left"}
                  miw={least}
                  style={least ? { overflowWrap: "anywhere" } : { whiteSpace: "nowrap" }}
                >
                  {cell(row)}
                </Table.Td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </div>
  );
}
