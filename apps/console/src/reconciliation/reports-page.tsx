import { Button, Checkbox, Group, Paper } from "@mantine/core";
import type { DriftCounts, Reconciliation } from "@penstock/contracts";
import { type ReactNode, useState } from "react";
import { useNavigate } from "react-router";
import { number, time } from "../format.ts";
import { Empty, Page, To } from "../parts/layout.tsx";
import { Listed, Problem } from "../parts/loaded.tsx";
import { type Column, Rows } from "../parts/rows.tsx";
import { IDLE_MS, useAction, useList } from "../requests.ts";
import { describeRun, Verdict } from "./verdict.tsx";

const count = (title: string, name: keyof DriftCounts): Column<Reconciliation> => ({
  title,
  right: true,
  cell: ({ counts }) => number(counts[name]),
});

const COLUMNS: Column<Reconciliation>[] = [
  {
    title: "Report",
    cell: ({ id, createdAt }) => <To path={`/reconciliations/${id}`}>{time(createdAt)}</To>,
  },
  { title: "Result", cell: (report) => <Verdict report={report} /> },
  { title: "Run", cell: describeRun },
  count("Objects", "expected"),
  count("Missing", "missing"),
  count("Damaged", "damaged"),
  count("Orphaned", "orphaned"),
  count("Drift left", "remaining"),
];

export function ReportsPage(): ReactNode {
  const navigate = useNavigate();
  const [options, setOptions] = useState({ dryRun: false, deep: false });
  const reports = useList(["reports"], (client) => client.reconciliations.list(), { everyMs: () => IDLE_MS });
  const start = useAction(
    (client) => client.reconciliations.start(options),
    ({ id }) => navigate(`/reconciliations/${id}`),
  );
  const option = (name: keyof typeof options, label: string): ReactNode => (
    <Checkbox
      label={label}
      checked={options[name]}
      onChange={(event) => setOptions({ ...options, [name]: event.currentTarget.checked })}
    />
  );
  const actions = (
    <Group>
      {option("dryRun", "Dry run")}
      {option("deep", "Compare checksums")}
      <Button loading={start.isPending} onClick={() => start.mutate()}>
        Run now
      </Button>
    </Group>
  );
  return (
    <Page
      title="Reconciliation"
      details="Compares the object store and the ledger with the record"
      aside={actions}
    >
      <Problem error={start.error} />
      <Paper withBorder p="md">
        <Listed
          query={reports}
          empty={
            <Empty title="No reports yet">Each run leaves one, whether scheduled or started here.</Empty>
          }
        >
          {(listed) => <Rows rows={listed} keyOf={({ id }) => id} columns={COLUMNS} />}
        </Listed>
      </Paper>
    </Page>
  );
}
