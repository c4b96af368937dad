import { Alert } from "@mantine/core";
import type { Overview, Worker } from "@penstock/contracts";
import type { ReactNode } from "react";
import { between, duration, number } from "../format.ts";
import { Empty, Panel, To } from "../parts/layout.tsx";
import { Rows } from "../parts/rows.tsx";
import { pathTo } from "../scope.ts";

export function TenantBacklogs({ overview: { tenants, at } }: { overview: Overview }): ReactNode {
  return (
    <Panel title="Tenants with unfinished items">
      {tenants.length === 0 ? (
        <Empty title="No tenant is waiting" />
      ) : (
        <Rows
          rows={tenants}
          keyOf={({ tenant }) => tenant}
          columns={[
            { title: "Tenant", least: 110, cell: ({ tenant }) => <To path={pathTo(tenant)}>{tenant}</To> },
            { title: "Oldest", right: true, cell: ({ since }) => duration(between(since, at)) },
            { title: "Waiting", right: true, cell: (row) => number(row.pending + row.retryable) },
            { title: "Running", right: true, cell: (row) => number(row.running) },
            { title: "Blocked", right: true, cell: (row) => number(row.blocked) },
          ]}
        />
      )}
    </Panel>
  );
}

export function Workers({ workers, at }: { workers: Worker[]; at: string }): ReactNode {
  const absent = ["thumbnail", "summary"].filter((kind) => !workers.some((worker) => worker.kind === kind));
  return (
    <Panel title="Workers">
      {absent.map((kind) => (
        <Alert key={kind} color="yellow" mb="xs">
          No {kind} worker is running. Those items wait until one starts.
        </Alert>
      ))}
      {workers.length > 0 && (
        <Rows
          rows={workers}
          columns={[
            { title: "Kind", cell: ({ kind }) => kind },
            { title: "Worker", least: 150, cell: ({ id }) => id },
            { title: "Running", right: true, cell: ({ busy }) => busy },
            { title: "Slots", right: true, cell: ({ slots }) => slots },
            { title: "Up for", right: true, cell: ({ startedAt }) => duration(between(startedAt, at)) },
          ]}
        />
      )}
    </Panel>
  );
}
