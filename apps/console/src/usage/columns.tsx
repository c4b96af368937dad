import { promptTokens, type Statement, totalTokens } from "@penstock/contracts";
import type { ReactNode } from "react";
import { dollars, number } from "../format.ts";
import { Columns, Figure } from "../parts/layout.tsx";
import type { Column } from "../parts/rows.tsx";

export type Subtotal = Pick<Statement, "documents" | "usage">;

export const USAGE_COLUMNS: Column<Subtotal>[] = [
  { title: "Documents", right: true, cell: ({ documents }) => number(documents) },
  { title: "Tokens", right: true, cell: ({ usage }) => number(totalTokens(usage)) },
  { title: "Cost", right: true, cell: ({ usage }) => dollars(usage.costUsd) },
];

export function UsageFigures({ documents, usage }: Subtotal): ReactNode {
  return (
    <Columns least={160}>
      <Figure title="Cost" value={dollars(usage.costUsd)} />
      <Figure title="Documents" value={number(documents)} />
      <Figure title="Tokens in" value={number(promptTokens(usage))} />
      <Figure title="Tokens out" value={number(usage.outputTokens)} />
    </Columns>
  );
}
