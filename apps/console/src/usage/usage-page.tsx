import { Group, Text, Title } from "@mantine/core";
import { promptTokens, type Statement } from "@penstock/contracts";
import type { ReactNode } from "react";
import { Reasons, Variants } from "../batch/outcomes.tsx";
import { batchName } from "../format.ts";
import { Chart } from "../parts/chart.tsx";
import { Download } from "../parts/download.tsx";
import { Columns, Empty, Page, Panel, To } from "../parts/layout.tsx";
import { Loaded } from "../parts/loaded.tsx";
import { Rows } from "../parts/rows.tsx";
import { IDLE_MS, useRead } from "../requests.ts";
import { pathTo, useScope } from "../scope.ts";
import { Budget } from "./budget.tsx";
import { USAGE_COLUMNS, UsageFigures } from "./columns.tsx";
import { daysOf, MonthSteps, monthName, useMonth } from "./month.tsx";
import { UnknownCalls } from "./unknown-calls.tsx";

function ByDay({ statement: { month, days } }: { statement: Statement }): ReactNode {
  const usages = daysOf(month).map((date) => days.find(({ day }) => day === date)?.usage);
  return (
    <Panel title="By day">
      <Chart
        type="bar"
        description="Tokens by day, as in the table below"
        labels={usages.map((_, index) => String(index + 1))}
        rows={usages}
        series={[
          { label: "tokens in", colour: "cyan.6", of: (usage) => (usage ? promptTokens(usage) : 0) },
          { label: "tokens out", colour: "indigo.4", of: (usage) => usage?.outputTokens ?? 0 },
        ]}
      />
      <Rows rows={days} columns={[{ title: "Day", cell: ({ day }) => day }, ...USAGE_COLUMNS]} />
    </Panel>
  );
}

function ByBatch({ statement: { tenant, batches } }: { statement: Statement }): ReactNode {
  // A statement has only the batches' ids, so the names of the newest are read here.
  const newest = useRead(["batch names"], (client) => client.batches.list().page({ limit: 200 })).data?.data;
  const linkTo = ({ batchId }: { batchId: string }): ReactNode => (
    <To path={pathTo(tenant, "batches", batchId)}>
      {batchName(newest?.find(({ id }) => id === batchId) ?? { id: batchId })}
    </To>
  );
  return (
    <Panel
      title="By batch"
      aside={<Text c="dimmed">{batches.length < 100 ? "Most first" : "The 100 that used most"}</Text>}
    >
      <Rows rows={batches} columns={[{ title: "Batch", least: 130, cell: linkTo }, ...USAGE_COLUMNS]} />
    </Panel>
  );
}

function AllBatches(): ReactNode {
  const query = useRead(["outcomes"], (client) => client.outcomes(), { everyMs: () => IDLE_MS });
  return (
    <Loaded query={query}>
      {({ reasons, outputs }) =>
        reasons.length > 0 && (
          <>
            <Title order={2} size="h4" mt="md" c="bright">
              All batches, of any month
            </Title>
            <Columns>
              <Reasons reasons={reasons} />
              {outputs.length > 0 && <Variants outputs={outputs} />}
            </Columns>
          </>
        )
      }
    </Loaded>
  );
}

export function UsagePage(): ReactNode {
  const { admin, tenant } = useScope();
  const month = useMonth();
  const query = useRead(["usage", month], (client) => client.usage(month), { everyMs: () => IDLE_MS });
  const actions = (
    <Group gap="xs">
      <MonthSteps month={month} />
      <Download filename={`ledger-${tenant}-${month}.csv`} read={(client) => client.ledger.csv({ month })}>
        Download ledger
      </Download>
    </Group>
  );
  return (
    <Page title={`Usage in ${monthName(month)}`} aside={actions}>
      <Loaded query={query}>
        {(statement) => (
          <>
            <UsageFigures {...statement} />
            <Budget statement={statement} />
            {admin && <UnknownCalls />}
            {statement.documents > 0 ? (
              <Columns>
                <ByDay statement={statement} />
                <ByBatch statement={statement} />
              </Columns>
            ) : (
              <Empty title="No document finished in this month">
                Summaries use tokens. Thumbnails use none.
              </Empty>
            )}
          </>
        )}
      </Loaded>
      <AllBatches />
    </Page>
  );
}
