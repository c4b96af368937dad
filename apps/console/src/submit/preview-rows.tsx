import { Text } from "@mantine/core";
import type { Preview } from "@penstock/contracts";
import type { ReactNode } from "react";
import { counted, itemName, number } from "../format.ts";
import { Panel } from "../parts/layout.tsx";
import { type Column, Rows } from "../parts/rows.tsx";
import { Because } from "../parts/states.tsx";

type Row = Preview["items"][number];

const PLACE: Column<Row>[] = [
  { title: "Row", right: true, cell: ({ row }) => number(row) },
  { title: "Ref", least: 110, cell: itemName },
];
const REASON: Column<Row> = {
  title: "Reason",
  least: 260,
  cell: ({ reason }) => <Because reason={reason} />,
};

function content({ url, text, warnings }: Row): ReactNode {
  return (
    <>
      <Text lineClamp={2}>{url ?? text}</Text>
      {warnings?.map((warning) => (
        <Because key={warning.code} reason={warning} />
      ))}
    </>
  );
}

function firstRows(outcome: string, rows: Row[], count: number, last: Column<Row>): ReactNode {
  if (rows.length === 0) return null;
  const aside = count > rows.length && <Text c="dimmed">The first {rows.length}</Text>;
  return (
    <Panel title={`${number(count)} would be ${outcome}`} aside={aside}>
      <Rows rows={rows} columns={[...PLACE, last]} />
    </Panel>
  );
}

export function PreviewRows({ preview }: { preview: Preview }): ReactNode {
  const { kind, layout, counts, items, rejected } = preview;
  const source = { title: kind === "thumbnail" ? "Image" : "Text", least: 260, cell: content };
  return (
    <>
      <Text c="dimmed">
        Layout: {layout}.
        {counts.skippedRows > 0 && ` ${counted(counts.skippedRows, "row")} would be skipped.`}
      </Text>
      {firstRows("rejected", rejected, counts.rejected, REASON)}
      {firstRows("accepted", items, counts.accepted, source)}
    </>
  );
}
