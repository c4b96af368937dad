import { Code, Text } from "@mantine/core";
import type { Outcomes } from "@penstock/contracts";
import type { ReactNode } from "react";
import { bytes, number, sum } from "../format.ts";
import { Panel, To } from "../parts/layout.tsx";
import { Rows } from "../parts/rows.tsx";
import { State } from "../parts/states.tsx";

/** With `filters`, a reason is a link to this batch's items that have it. */
export function Reasons({ reasons, filters }: Pick<Outcomes, "reasons"> & { filters?: boolean }): ReactNode {
  return (
    <Panel title="Outcomes by reason">
      <Rows
        rows={reasons}
        keyOf={({ state, code }) => `${state} ${code}`}
        columns={[
          { title: "State", cell: ({ state }) => <State is={state} /> },
          {
            title: "Reason",
            cell: ({ state, code }) =>
              code && filters ? <To path={`?state=${state}&reason=${code}`}>{code}</To> : code,
          },
          { title: "Items", right: true, cell: ({ items }) => number(items) },
        ]}
      />
    </Panel>
  );
}

export function Variants({ outputs }: Pick<Outcomes, "outputs">): ReactNode {
  const generations = new Map(
    outputs.map(({ variant, generation }) => [`${variant} ${generation}`, { variant, generation }]),
  );
  const rows = [...generations.values()].map((id) => ({
    ...id,
    own: outputs.filter(({ variant, generation }) => variant === id.variant && generation === id.generation),
  }));
  const total = bytes(sum(outputs.map((output) => output.bytes)));
  return (
    <Panel title="Outputs by variant" aside={<Text c="dimmed">{total} in all</Text>}>
      <Rows
        rows={rows}
        columns={[
          { title: "Variant", cell: ({ variant }) => variant },
          {
            title: "Generation",
            cell: ({ generation }) => (generation ? <Code>{generation}</Code> : "by focal point"),
          },
          {
            title: "Widths",
            least: 80,
            cell: ({ own }) => [...new Set(own.map((each) => each.requestedWidth))].join(", "),
          },
          { title: "Outputs", right: true, cell: ({ own }) => number(sum(own.map((each) => each.outputs))) },
          { title: "Size", right: true, cell: ({ own }) => bytes(sum(own.map((each) => each.bytes))) },
        ]}
      />
    </Panel>
  );
}
