import { Alert, Text } from "@mantine/core";
import type { Expiry, Finding, Reconciliation } from "@penstock/contracts";
import type { ReactNode } from "react";
import { useParams } from "react-router";
import { between, duration, number, time } from "../format.ts";
import { Columns, Empty, Figure, Page, Panel, To } from "../parts/layout.tsx";
import { Loaded } from "../parts/loaded.tsx";
import { type Column, Rows } from "../parts/rows.tsx";
import { Because } from "../parts/states.tsx";
import { LIVE_MS, useRead } from "../requests.ts";
import { pathTo } from "../scope.ts";
import { describeRun, Verdict } from "./verdict.tsx";

const FINDING_COLUMNS: Column<Finding>[] = [
  { title: "Found", cell: ({ kind }) => kind },
  { title: "Outcome", cell: ({ outcome }) => outcome },
  { title: "Tenant", cell: ({ tenantId }) => tenantId },
  {
    title: "Item",
    least: 110,
    cell: ({ tenantId, itemId, ref }) =>
      tenantId && itemId && <To path={pathTo(tenantId, "items", itemId)}>{ref ?? itemId}</To>,
  },
  {
    title: "Detail",
    least: 320,
    cell: ({ key, message, reason }) => (
      <>
        <div>
          {message} <Because reason={reason} />
        </div>
        <Text size="xs" c="dimmed" ff="monospace">
          {key}
        </Text>
      </>
    ),
  },
];

const EXPIRY_COLUMNS: Column<Expiry>[] = [
  { title: "Tenant", cell: ({ tenantId }) => tenantId },
  { title: "Policy", least: 160, cell: ({ owner, reason }) => [owner, reason].filter(Boolean).join(": ") },
  { title: "Texts", right: true, cell: ({ texts }) => number(texts) },
  { title: "Summaries", right: true, cell: ({ summaries }) => number(summaries) },
  { title: "Uploads", right: true, cell: ({ uploads }) => number(uploads) },
  { title: "Outputs", right: true, cell: ({ outputs }) => number(outputs) },
];

function Findings({ report }: { report: Reconciliation }): ReactNode {
  const { status, startedAt, counts, findings } = report;
  const all = counts.missing + counts.damaged + counts.orphaned + counts.discrepancies;
  const none = {
    running: startedAt ? "Nothing so far" : "Waiting for a reconciler to take it",
    finished: "The store and the ledger agree with the record",
    failed: "The run stopped before it found anything",
  };
  const shown = all > findings.length && (
    <Text c="dimmed">
      {number(findings.length)} of {number(all)}
    </Text>
  );
  return (
    <Panel title="Findings" aside={shown}>
      {findings.length > 0 ? (
        <Rows rows={findings} columns={FINDING_COLUMNS} />
      ) : (
        <Empty title={none[status]} />
      )}
    </Panel>
  );
}

function Report({ report }: { report: Reconciliation }): ReactNode {
  const { counts, startedAt, finishedAt, error, retention } = report;
  const details = (
    <>
      <Verdict report={report} />
      <span>{describeRun(report)}</span>
      {startedAt && finishedAt && <span>took {duration(between(startedAt, finishedAt))}</span>}
    </>
  );
  return (
    <Page title={`Report of ${time(report.createdAt)}`} details={details}>
      {error && (
        <Alert color="red">
          <Because reason={error} />
        </Alert>
      )}
      <Columns least={160}>
        <Figure title="Objects expected" value={number(counts.expected)} />
        <Figure title="Missing or damaged" value={number(counts.missing + counts.damaged)}>
          {number(counts.restored)} restored
        </Figure>
        <Figure title="Orphaned" value={number(counts.orphaned)}>
          {number(counts.deleted)} deleted
        </Figure>
        <Figure title="Ledger discrepancies" value={number(counts.discrepancies)} />
      </Columns>
      <Findings report={report} />
      {retention.length > 0 && (
        <Panel title={report.dryRun ? "Retention would delete" : "Retention deleted"}>
          <Rows rows={retention} columns={EXPIRY_COLUMNS} />
        </Panel>
      )}
    </Page>
  );
}

export function ReportPage(): ReactNode {
  const { id = "" } = useParams();
  const query = useRead(["report", id], (client) => client.reconciliations.get(id), {
    everyMs: ({ status }) => status === "running" && LIVE_MS,
  });
  return <Loaded query={query}>{(report) => <Report report={report} />}</Loaded>;
}
