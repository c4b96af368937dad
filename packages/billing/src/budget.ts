import { type Budget, type Picodollars, parseUsd } from "@penstock/contracts";
import { type Sql, sql } from "@penstock/postgres";

/** An amount of budget, in both of its units. */
export interface Share {
  tokens: number;
  cost: Picodollars;
}

export const NO_SHARE: Share = { tokens: 0, cost: 0n };

export const plus = (a: Share, b: Share): Share => ({ tokens: a.tokens + b.tokens, cost: a.cost + b.cost });
export const minus = (a: Share, b: Share): Share => ({ tokens: a.tokens - b.tokens, cost: a.cost - b.cost });

/** Whether `need` on top of `taken` stays within the budget. A unit of which nothing is needed is not checked. */
export function fits(budget: Budget, taken: Share, need: Share): boolean {
  const total = plus(taken, need);
  return (
    (budget.tokens === null || need.tokens === 0 || total.tokens <= budget.tokens) &&
    (budget.usd === null || need.cost === 0n || total.cost <= parseUsd(budget.usd))
  );
}

/** A tenant's month so far. `gone` is spent or unknown; `held` may yet come back. */
export interface Account {
  budget: Budget;
  gone: Share;
  held: Share;
}

export const THIS_MONTH: Sql = sql`date_trunc('month', now() at time zone 'UTC')::date`;

export interface AccountColumns {
  budget: Budget;
  /** Those that the tenant may spend on. */
  profiles: string[];
  goneTokens: number;
  goneCost: string;
  heldTokens: number;
  heldCost: string;
}

/** A subquery for this month's AccountColumns. */
export function accountOf(tenantId: Sql): Sql {
  return sql`
    select t.settings->'budget' as budget, (t.settings->'profiles') || (t.settings->'profile') as profiles,
      coalesce(spent_tokens + unknown_tokens, 0) as gone_tokens, coalesce(spent_cost + unknown_cost, 0) as gone_cost,
      coalesce(held_tokens, 0) as held_tokens, coalesce(held_cost, 0) as held_cost
    from tenants t left join spending s on s.tenant_id = t.id and s.month = ${THIS_MONTH}
    where t.id = ${tenantId} limit 1`;
}

export function toAccount(row: AccountColumns): Account {
  return {
    budget: row.budget,
    gone: { tokens: row.goneTokens, cost: BigInt(row.goneCost) },
    held: { tokens: row.heldTokens, cost: BigInt(row.heldCost) },
  };
}
