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

const firstOf = (rows: Row[], count: number): ReactNode =>
  count > rows.length && <Text c="dimmed">The first {rows.length}</Text>;

export function PreviewRows({
  preview: { kind, layout, counts, items, rejected },
}: {
  preview: Preview;
}): ReactNode {
  return (
    <>
      <Text c="dimmed">
        Layout: {layout}.
        {counts.skippedRows > 0 && ` ${counted(counts.skippedRows, "row")} would be skipped.`}
      </Text>
      {rejected.length > 0 && (
        <Panel
          title={`${number(counts.rejected)} would be rejected`}
          aside={firstOf(rejected, counts.rejected)}
        >
          <Rows
            rows={rejected}
            columns={[
              ...PLACE,
              { title: "Reason", least: 260, cell: ({ reason }) => <Because reason={reason} /> },
            ]}
          />
        </Panel>
      )}
      {items.length > 0 && (
        <Panel title={`${number(counts.accepted)} would be accepted`} aside={firstOf(items, counts.accepted)}>
          <Rows
            rows={items}
            columns={[
              ...PLACE,
              { title: kind === "thumbnail" ? "Image" : "Text", least: 260, cell: content },
            ]}
          />
        </Panel>
      )}
    </>
  );
}
