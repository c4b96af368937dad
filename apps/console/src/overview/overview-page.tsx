import { Alert, Code, Group, SegmentedControl } from "@mantine/core";
import type { BatchStatus, Overview, Range } from "@penstock/contracts";
import type { ReactNode } from "react";
import { useSearchParams } from "react-router";
import { BatchRows } from "../batch/batch-rows.tsx";
import { number } from "../format.ts";
import { Columns, Empty, Page, Panel, To } from "../parts/layout.tsx";
import { Loaded } from "../parts/loaded.tsx";
import { Dot } from "../parts/states.tsx";
import { IDLE_MS, LIVE_MS, useRead } from "../requests.ts";
import { pathTo, useScope } from "../scope.ts";
import { COLOURS } from "../theme.ts";
import { Figures } from "./figures.tsx";
import { History } from "./history.tsx";
import { TenantBacklogs, Workers } from "./operations.tsx";

const RANGES: { value: Range; label: string }[] = [
  { value: "15m", label: "15 minutes" },
  { value: "24h", label: "24 hours" },
  { value: "7d", label: "7 days" },
];

function Batches({ overview, period }: { overview: Overview; period: string }): ReactNode {
  const { statuses, batches } = overview;
  const { tenant } = useScope();
  const present = (Object.keys(statuses) as BatchStatus[]).filter((status) => statuses[status] > 0);
  const byStatus = present.length > 0 && (
    <Group gap="4px 16px" c="dimmed">
      Last {period}:
      {present.map((status) => (
        <Dot key={status} colour={COLOURS[status]}>
          {number(statuses[status])} {status}
        </Dot>
      ))}
    </Group>
  );
  return (
    <Panel title="Batches" aside={byStatus}>
      {batches.length > 0 ? (
        <BatchRows batches={batches} />
      ) : (
        <Empty title="No batches yet">
          <To path={pathTo(tenant, "submit")}>Submit a file</To>, or run{" "}
          <Code>penstock thumbnails FOLDER</Code>.
        </Empty>
      )}
    </Panel>
  );
}

export function OverviewPage(): ReactNode {
  const { tenant } = useScope();
  const [search, setSearch] = useSearchParams();
  const { value: range = "15m", label = "15 minutes" } =
    RANGES.find(({ value }) => value === search.get("range")) ?? {};
  const query = useRead(["overview", range], (client) => client.overview(range), {
    everyMs: ({ oldest }) => (oldest ? 2 * LIVE_MS : IDLE_MS),
    keepsLast: true,
  });
  const ranges = (
    <SegmentedControl
      aria-label="Range"
      data={RANGES}
      value={range}
      onChange={(value) => setSearch({ range: value }, { replace: true })}
    />
  );
  return (
    <Page title="Overview" aside={ranges}>
      <Loaded query={query}>
        {(overview) => (
          <>
            {overview.samples.slice(-2).every(({ depth }) => !depth) && (
              <Alert color="yellow">
                No reconciler is running, so throughput and depth are not up to date.
              </Alert>
            )}
            <Figures overview={overview} period={label} />
            <History overview={overview} />
            <Batches overview={overview} period={label} />
            <Columns>
              {!tenant && <TenantBacklogs overview={overview} />}
              {overview.workers && <Workers workers={overview.workers} at={overview.at} />}
            </Columns>
          </>
        )}
      </Loaded>
    </Page>
  );
}
