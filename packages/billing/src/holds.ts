import type { Prices } from "@penstock/contracts";
import { json, prepared, type Queryable, type Sql, sql, type Transaction } from "@penstock/postgres";
import {
  type Account,
  type AccountColumns,
  accountOf,
  fits,
  minus,
  NO_SHARE,
  plus,
  type Share,
  THIS_MONTH,
  toAccount,
} from "./budget.ts";

export interface CallRequest {
  /** Made by the caller, so that asking twice opens one call. */
  id: string;
  tenantId: string;
  batchId: string;
  itemId: string;
  round: number;
  attempt: number;
  reuseKey: string;
  profile: string;
  model: string;
  prices: Prices;
  /** What the call becomes if its attempt ends without an answer. */
  outcomeIfLost: "unknown" | "unbilled";
  /** The worst case of this call. */
  hold: Share;
  /** The worst case of the document's calls after this one. */
  reserve: Share;
}

/** Locks the requests' items, then their tenants' spending. Gives the ids of the requests whose attempts go on. */
export async function lockAccounts(tx: Queryable, requests: CallRequest[]): Promise<Set<string>> {
  const rows = await tx.query<{ id: string; attempt: number }>(prepared`
    with live as materialized (
      select id, attempt, tenant_id, state, cancelling from items where id = any(${requests.map((each) => each.itemId)})
      order by id for share
    ), accounts as (
      insert into spending (tenant_id, month) select distinct tenant_id, ${THIS_MONTH} from live order by 1
      on conflict (tenant_id, month) do update set month = excluded.month where false
    )
    select id, attempt from live where state = 'running' and not cancelling`);
  const attempts = new Map(rows.map((row) => [row.id, row.attempt]));
  return new Set(
    requests.filter((each) => attempts.get(each.itemId) === each.attempt).map((each) => each.id),
  );
}

type HoldRow = Omit<CallRequest, "hold" | "reserve"> & {
  outcome: "open" | "reserved";
  tokens: number;
  cost: string;
};

function holdRow(
  { id, hold: _hold, reserve: _reserve, ...call }: CallRequest,
  outcome: HoldRow["outcome"],
  { tokens, cost }: Share,
): HoldRow {
  return { id: outcome === "open" ? id : call.itemId, outcome, tokens, cost: String(cost), ...call };
}

function writeHolds(tx: Transaction, rows: HoldRow[]): void {
  tx.send(prepared`
    insert into calls (id, tenant_id, month, batch_id, item_id, round, attempt, reuse_key, profile, model, prices,
      outcome, outcome_if_lost, hold_tokens, hold_cost)
    select id, "tenantId", ${THIS_MONTH}, "batchId", "itemId", round, attempt, "reuseKey", profile, model, prices,
      outcome, "outcomeIfLost", tokens, cost
    from jsonb_to_recordset(${json(rows)}) as r(id uuid, "tenantId" text, "batchId" uuid, "itemId" uuid, round int, attempt int,
      "reuseKey" text, profile text, model text, prices jsonb, outcome text, "outcomeIfLost" text, tokens bigint, cost numeric)
    on conflict (id) do update set month = excluded.month, reuse_key = excluded.reuse_key,
      hold_tokens = excluded.hold_tokens, hold_cost = excluded.hold_cost`);
}

export interface HoldColumns extends AccountColumns {
  /** Null if the document has no reserve. Zero for one from an earlier month, which is of no use in this one. */
  reservedTokens: number | null;
  reservedCost: string | null;
}

/** A subquery for a request's HoldColumns. A document's reserve is the row of `calls` that has its item's id. */
export const holdColumnsOf = (tenantId: Sql, itemId: Sql): Sql => sql`
  select * from (${accountOf(tenantId)}) account left join (
    select hold_tokens * (month = ${THIS_MONTH})::int as reserved_tokens, hold_cost * (month = ${THIS_MONTH})::int as reserved_cost
    from calls where id = ${itemId} limit 1
  ) reserve on true`;

export type HoldAnswer =
  /** `take` makes the hold. */
  | { is: "fits"; take(): void }
  /** Only other documents' holds are in the way. */
  | { is: "crowded" }
  | { is: "too_much"; account: Account };

interface Holds {
  ask(request: CallRequest, columns: HoldColumns): HoldAnswer;
  write(tx: Transaction): void;
}

/** Judges a group of requests against their budgets, each after those before it. The accounts must be locked. */
export function gatherHolds(): Holds {
  const accounts = new Map<string, Account>();
  const rows: HoldRow[] = [];
  return {
    ask(request, columns) {
      const account = accounts.get(request.tenantId) ?? toAccount(columns);
      const reserved = { tokens: columns.reservedTokens ?? 0, cost: BigInt(columns.reservedCost ?? 0) };
      const othersHold = minus(account.held, reserved);
      const need = plus(request.hold, request.reserve);
      if (fits(account.budget, plus(account.gone, othersHold), need)) {
        const take = (): void => {
          accounts.set(request.tenantId, { ...account, held: plus(othersHold, need) });
          rows.push(holdRow(request, "open", request.hold));
          if (columns.reservedTokens !== null || request.reserve.tokens > 0)
            rows.push(holdRow(request, "reserved", request.reserve));
        };
        return { is: "fits", take };
      }
      if (!fits(account.budget, account.gone, need)) return { is: "too_much", account };
      // It gives up its reserve while it waits. Otherwise two documents could wait for each other's for ever.
      if (reserved.tokens > 0) {
        rows.push(holdRow(request, "reserved", NO_SHARE));
        accounts.set(request.tenantId, { ...account, held: othersHold });
      }
      return { is: "crowded" };
    },
    write(tx) {
      if (rows.length > 0) writeHolds(tx, rows);
    },
  };
}
