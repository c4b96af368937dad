import {
  type Amount,
  formatUsd,
  type Page,
  type PageQuery,
  type Statement,
  type StoredUsage,
  totalTokens,
  toUsage,
} from "@penstock/contracts";
import { listTenants, type TenantRow } from "@penstock/engine";
import { type Queryable, type Sql, sql } from "@penstock/postgres";
import { minus, plus, type Share } from "./budget.ts";
import { inMonth } from "./ledger.ts";
import { USAGE_SUMS } from "./usage-sums.ts";

type Subtotal = StoredUsage & { documents: number };
/** Tokens and picodollars. */
type Pair = [number, string];

interface StatementRow extends Subtotal {
  spent: Pair;
  held: Pair;
  unknown: Pair;
  carriedIn: Pair;
  carriedOut: Pair;
}

const SUBTOTAL = sql`coalesce(sum(documents), 0)::bigint as documents, ${USAGE_SUMS}`;
const pair = (tokens: Sql, cost: Sql): Sql =>
  sql`jsonb_build_array(coalesce(${tokens}, 0), coalesce(${cost}, 0)::text)`;
const toShare = ([tokens, cost]: Pair): Share => ({ tokens, cost: BigInt(cost) });
const toAmount = ({ tokens, cost }: Share): Amount => ({ tokens, costUsd: formatUsd(cost) });
const toSubtotal = (row: Subtotal): Pick<Statement, "documents" | "usage"> => ({
  documents: row.documents,
  usage: toUsage(row),
});

/** Each tenant's totals, in order, from one snapshot. `days` and `batches` are left empty. */
export async function findStatements(
  db: Queryable,
  tenants: TenantRow[],
  month: string,
): Promise<Statement[]> {
  const tokens = sql`sum("inputTokens" + "cacheReadTokens" + "cacheWriteTokens" + "outputTokens")`;
  // `offset 0` keeps Postgres to the index of carried entries. Without statistics it would read the whole month.
  const carried = (condition: Sql): Sql => sql`(
    select ${pair(tokens, sql`sum(call.cost)`)}
    from (select at, calls from ledger where tenant_id = t.id and carried offset 0) entry,
      jsonb_to_recordset(calls) as call(month text, cost numeric,
        "inputTokens" bigint, "cacheReadTokens" bigint, "cacheWriteTokens" bigint, "outputTokens" bigint)
    where ${condition})`;
  const enteredNow = inMonth(sql`at`, month);
  const rows = await db.query<StatementRow>(sql`
    select entered.*, ${pair(sql`spent_tokens`, sql`spent_cost`)} as spent,
      ${pair(sql`held_tokens`, sql`held_cost`)} as held,
      ${pair(sql`unknown_tokens`, sql`unknown_cost`)} as unknown,
      ${carried(sql`${enteredNow} and call.month <> ${month}`)} as carried_in,
      ${carried(sql`not (${enteredNow}) and call.month = ${month}`)} as carried_out
    from unnest(${tenants.map((tenant) => tenant.id)}::text[]) with ordinality as t(id, n)
    cross join lateral (
      select ${SUBTOTAL} from ledger_totals where tenant_id = t.id and ${inMonth(sql`day`, month)}
    ) entered
    left join spending s on s.tenant_id = t.id and ${inMonth(sql`s.month`, month)}
    order by n`);

  return tenants.map((tenant, index) => {
    const row = rows[index] as StatementRow;
    const [spent, carriedIn, carriedOut] = [
      toShare(row.spent),
      toShare(row.carriedIn),
      toShare(row.carriedOut),
    ];
    const entered = plus(minus({ tokens: totalTokens(row), cost: BigInt(row.cost) }, carriedIn), carriedOut);
    return {
      tenant: tenant.id,
      month,
      ...toSubtotal(row),
      budget: tenant.settings.budget,
      spent: toAmount(spent),
      held: toAmount(toShare(row.held)),
      unknown: toAmount(toShare(row.unknown)),
      carriedIn: toAmount(carriedIn),
      carriedOut: toAmount(carriedOut),
      notEntered: toAmount(minus(spent, entered)),
      days: [],
      batches: [],
    };
  });
}

/** A page of every tenant's totals. A tenant that was deleted is listed if it still owes for the month. */
export async function listStatements(
  db: Queryable,
  page: PageQuery,
  month: string,
): Promise<Page<Statement>> {
  const { data, next } = await listTenants(db, page, { withDeleted: true });
  const statements = await findStatements(db, data, month);
  return { data: statements.filter((each, index) => each.documents > 0 || !data[index]?.deletedAt), next };
}

export async function findStatement(db: Queryable, tenant: TenantRow, month: string): Promise<Statement> {
  const totals = sql`from ledger_totals where tenant_id = ${tenant.id} and ${inMonth(sql`day`, month)}`;
  const [[statement], days, batches] = await Promise.all([
    findStatements(db, [tenant], month),
    db.query<Subtotal & { day: string }>(
      sql`select day::text, ${SUBTOTAL} ${totals} group by day order by day`,
    ),
    db.query<Subtotal & { batchId: string }>(sql`
      select batch_id, ${SUBTOTAL} ${totals} group by batch_id order by cost desc, input_tokens desc limit 100`),
  ]);
  return {
    ...(statement as Statement),
    days: days.map((row) => ({ day: row.day, ...toSubtotal(row) })),
    batches: batches.map((row) => ({ batchId: row.batchId, ...toSubtotal(row) })),
  };
}
