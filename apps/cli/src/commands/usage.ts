import type { Client } from "@penstock/client";
import {
  type Amount,
  type Entry,
  Month,
  promptTokens,
  type Statement,
  type Usage,
} from "@penstock/contracts";
import { checked, UsageError } from "../failures.ts";
import { first } from "../generators.ts";
import { commandLine, type Globals } from "../globals.ts";
import { asOperator, withSession } from "../session.ts";
import {
  counted,
  describeAmount,
  describeBudget,
  describeUsage,
  dollars,
  number,
} from "../terminal/format.ts";
import { print, printDownload, printJsonWithList, printStream } from "../terminal/output.ts";
import { type Column, printList, table } from "../terminal/table.ts";

const SHOWN_DOCUMENTS = 50;

const USAGE_COLUMNS: Column<{ usage: Usage }>[] = [
  { title: "tokens in", cell: ({ usage }) => number(promptTokens(usage)), right: true },
  { title: "tokens out", cell: ({ usage }) => number(usage.outputTokens), right: true },
  { title: "cost", cell: ({ usage }) => dollars(usage.costUsd) },
];

const ENTRY_COLUMNS: Column<Entry>[] = [
  { title: "document", cell: ({ ref }) => ref },
  { title: "state", cell: ({ state }) => state },
  { title: "profile", cell: ({ profile }) => profile },
  { title: "basis", cell: ({ basis }) => basis },
  ...USAGE_COLUMNS,
];

const SUBTOTAL_COLUMNS: Column<{ documents: number; usage: Usage }>[] = [
  { title: "documents", cell: ({ documents }) => number(documents), right: true },
  ...USAGE_COLUMNS,
];

const TENANT_COLUMNS: Column<Statement>[] = [
  { title: "tenant", cell: ({ tenant }) => tenant },
  ...SUBTOTAL_COLUMNS,
  { title: "budget", cell: ({ budget }) => describeBudget(budget) },
];

function statementHead(statement: Statement): string[] {
  const { tenant, month, documents, usage, budget, spent } = statement;
  const others: [string, Amount][] = [
    ["Held for calls in flight", statement.held],
    ["Held for calls whose outcome is unknown, and not charged", statement.unknown],
    ["Charged here, but spent in an earlier month", statement.carriedIn],
    ["Spent here, but charged in a later month", statement.carriedOut],
    ["Spent, but not charged so far", statement.notEntered],
  ];
  return [
    `${tenant} in ${month}: ${counted(documents, "document")}, ${describeUsage(usage)}`,
    `Budget: ${describeBudget(budget)}. Spent: ${describeAmount(spent)}`,
    ...others.flatMap(([label, value]) => (value.tokens === 0 ? [] : `${label}: ${describeAmount(value)}`)),
  ];
}

async function* statementText(
  client: Client,
  globals: Globals,
  statement: Statement,
): AsyncGenerator<string> {
  const { month, documents, days, batches } = statement;
  if (documents === 0) return;
  yield "\n";
  yield* table([{ title: "day", cell: ({ day }) => day }, ...SUBTOTAL_COLUMNS], days);
  yield "\n";
  yield* table([{ title: "batch", cell: ({ batchId }) => batchId }, ...SUBTOTAL_COLUMNS], batches);
  yield "\n";
  yield* table(ENTRY_COLUMNS, first(SHOWN_DOCUMENTS, client.ledger.list({ month })));
  if (documents <= SHOWN_DOCUMENTS) return;
  yield `All ${number(documents)} documents: ${commandLine(globals, "usage", "--month", month, "--csv")}\n`;
}

async function tenantsCsv(statements: AsyncIterable<Statement>): Promise<void> {
  const { toCsv } = await import("@penstock/intake/csv");
  const fields = ["inputTokens", "cacheReadTokens", "cacheWriteTokens", "outputTokens", "costUsd"] as const;
  async function* rows(): AsyncGenerator<(string | number | null)[]> {
    for await (const { tenant, month, documents, usage, budget } of statements) {
      yield [tenant, month, documents, ...fields.map((field) => usage[field]), budget.tokens, budget.usd];
    }
  }
  await printDownload(
    toCsv(["tenant", "month", "documents", ...fields, "budgetTokens", "budgetUsd"], rows()),
  );
}

export async function usage(
  options: Globals & { month?: string; csv?: boolean; all?: boolean },
): Promise<void> {
  const month = checked(Month.optional(), options.month, "--month");
  if (options.csv && options.json) throw new UsageError("Choose one of --csv and --json.");

  const everyTenant = async (client: Client): Promise<void> => {
    const statements = client.tenants.usage(month);
    if (options.csv) return tenantsCsv(statements);
    return printList(options, statements, TENANT_COLUMNS, "There are no tenants.");
  };
  if (options.all) return asOperator(options, everyTenant);

  return withSession(options, async ({ client }) => {
    const statement = await client.usage(month);
    if (options.csv) return printDownload(await client.ledger.csv({ month: statement.month }));
    if (options.json)
      return printJsonWithList(statement, "entries", client.ledger.list({ month: statement.month }));
    print(...statementHead(statement));
    return printStream(statementText(client, options, statement));
  });
}
