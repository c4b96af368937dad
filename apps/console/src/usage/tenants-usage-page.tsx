import { Progress, Text } from "@mantine/core";
import { formatUsd, parseUsd, type Statement, type Tokens, totalTokens } from "@penstock/contracts";
import type { ReactNode } from "react";
import { number, sum } from "../format.ts";
import { Empty, Page, Panel, To } from "../parts/layout.tsx";
import { Loaded } from "../parts/loaded.tsx";
import { Rows } from "../parts/rows.tsx";
import { everyElement, useRead } from "../requests.ts";
import { pathTo } from "../scope.ts";
import { describeBudget } from "./budget.tsx";
import { type Subtotal, USAGE_COLUMNS, UsageFigures } from "./columns.tsx";
import { MonthSteps, monthName, useMonth } from "./month.tsx";
import { UnknownCalls } from "./unknown-calls.tsx";

const TENANTS_SHOWN = 100;

function totalOf(statements: Statement[]): Subtotal {
  const tokens = (bucket: keyof Tokens): number => sum(statements.map(({ usage }) => usage[bucket]));
  return {
    documents: sum(statements.map(({ documents }) => documents)),
    usage: {
      inputTokens: tokens("inputTokens"),
      cacheReadTokens: tokens("cacheReadTokens"),
      cacheWriteTokens: tokens("cacheWriteTokens"),
      outputTokens: tokens("outputTokens"),
      costUsd: formatUsd(statements.reduce((total, { usage }) => total + parseUsd(usage.costUsd), 0n)),
    },
  };
}

const costOf = ({ usage }: Subtotal): number => Number(usage.costUsd);
const tokensOf = ({ usage }: Subtotal): number => totalTokens(usage);

function ByTenant({ statements }: { statements: Statement[] }): ReactNode {
  const total = totalOf(statements);
  const measure = costOf(total) > 0 ? costOf : tokensOf;
  const ranked = statements.toSorted((a, b) => costOf(b) - costOf(a) || tokensOf(b) - tokensOf(a));
  const order =
    ranked.length > TENANTS_SHOWN
      ? `The ${TENANTS_SHOWN} of ${number(ranked.length)} that used most`
      : "Most first";
  return (
    <>
      <UsageFigures {...total} />
      <Panel title="By tenant" aside={<Text c="dimmed">{order}</Text>}>
        <Rows
          rows={ranked.slice(0, TENANTS_SHOWN)}
          columns={[
            {
              title: "Tenant",
              least: 120,
              cell: ({ tenant, month }) => (
                <To path={`${pathTo(tenant, "usage")}?month=${month}`}>{tenant}</To>
              ),
            },
            {
              title: measure === costOf ? "Share of cost" : "Share of tokens",
              cell: (row) => (
                <Progress
                  aria-label="Share"
                  miw={90}
                  size={6}
                  color="cyan.6"
                  value={(100 * measure(row)) / (measure(total) || 1)}
                />
              ),
            },
            ...USAGE_COLUMNS,
            { title: "Budget", right: true, cell: describeBudget },
          ]}
        />
      </Panel>
    </>
  );
}

export function TenantsUsagePage(): ReactNode {
  const month = useMonth();
  const query = useRead(["usage", month], (client) => everyElement(client.tenants.usage(month)));
  return (
    <Page title={`Usage in ${monthName(month)}`} aside={<MonthSteps month={month} />}>
      <Loaded query={query}>
        {(statements) =>
          statements.length > 0 ? (
            <ByTenant statements={statements} />
          ) : (
            <Empty title="There are no tenants" />
          )
        }
      </Loaded>
      <UnknownCalls />
    </Page>
  );
}
