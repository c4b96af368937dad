import type { Batch } from "@penstock/contracts";
import type { ReactNode } from "react";
import { batchName, number, time } from "../format.ts";
import { To } from "../parts/layout.tsx";
import { Rows } from "../parts/rows.tsx";
import { CountsBar, State } from "../parts/states.tsx";
import { pathTo, useScope } from "../scope.ts";

export function BatchRows({ batches }: { batches: (Batch & { tenant?: string })[] }): ReactNode {
  const { tenant } = useScope();
  return (
    <Rows
      rows={batches}
      keyOf={({ id }) => id}
      columns={[
        {
          title: "Batch",
          least: 150,
          cell: (batch) => (
            <To path={pathTo(batch.tenant ?? tenant, "batches", batch.id)}>{batchName(batch)}</To>
          ),
        },
        { title: "Status", cell: ({ status }) => <State is={status} /> },
        !tenant && { title: "Tenant", cell: (batch) => batch.tenant },
        { title: "Kind", cell: ({ kind }) => kind },
        { title: "Progress", cell: ({ counts }) => <CountsBar counts={counts} size={6} /> },
        {
          title: "Succeeded",
          right: true,
          cell: ({ counts }) => `${number(counts.succeeded)} of ${number(counts.requested)}`,
        },
        { title: "Submitted", right: true, cell: ({ createdAt }) => time(createdAt) },
      ]}
    />
  );
}
