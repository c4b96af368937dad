import type { Prices, Reason } from "@penstock/contracts";
import sql from "sql-template-tag";
import {
  type Account,
  type AccountColumns,
  accountOf,
  judge,
  minus,
  NO_SHARE,
  plus,
  type Share,
  THIS_MONTH,
  toAccount,
} from "./budget.ts";
import type { Database, Queryable, Transaction } from "./database.ts";
import { claimProbe } from "./profile-blocks.ts";
import { json, prepared } from "./sql.ts";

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
  /** The worst case of this call. */
  hold: Share;
  /** The worst case of the document's calls after this one. */
  reserve: Share;
}

export type Opening =
  /** A `probe` that gets through shows that its profile is no longer blocked. */
  | { is: "opened"; probe: boolean }
  /** The item has its summary already, paid for by `originId`, which may be the item itself. */
  | { is: "summarized"; originId: string }
  /** Another item is summarizing the same text right now. */
  | { is: "twin" }
  | { is: "profile_blocked"; reason: Reason }
  | { is: "crowded" }
  | { is: "too_much"; account: Account }
  | { is: "fenced" };

interface Situation extends AccountColumns {
  opened: boolean;
  originId: string | null;
  twin: boolean;
  /** Null without a reserve. Zero for one from an earlier month, which is no use in this one. */
  reservedTokens: number | null;
  reservedCost: string | null;
  block: { reason: Reason; confirmed: boolean; due: boolean } | null;
}

/** Locks the attempts that are still running, then their tenants' spending. Gives the ids of their requests. */
async function lock(tx: Queryable, requests: CallRequest[]): Promise<Set<string>> {
  const rows = await tx.query<{ id: string; attempt: number }>(prepared`
    with live as materialized (
      select id, attempt, tenant_id, state from items where id = any(${requests.map((each) => each.itemId)})
      order by id for share
    ), accounts as (
      insert into spending (tenant_id, month) select distinct tenant_id, ${THIS_MONTH} from live order by 1
      on conflict (tenant_id, month) do update set month = excluded.month where false
    )
    select id, attempt from live where state = 'running'`);
  const attempts = new Map(rows.map((row) => [row.id, row.attempt]));
  return new Set(
    requests.filter((each) => attempts.get(each.itemId) === each.attempt).map((each) => each.id),
  );
}

/** Also copies a summary that can be reused. */
function survey(tx: Queryable, requests: CallRequest[]): Promise<Situation[]> {
  const asked = requests.map(({ id, tenantId, itemId, attempt, reuseKey, profile }, n) => ({
    id,
    tenantId,
    itemId,
    attempt,
    reuseKey,
    profile,
    n,
  }));
  return tx.query<Situation>(prepared`
    with asked as (
      select r.*, found.origin_id, found.text
      from jsonb_to_recordset(${json(asked)})
        as r(id uuid, "tenantId" text, "itemId" uuid, attempt int, "reuseKey" text, profile text, n int)
      left join lateral (
        select origin_id, text from summaries where item_id = r."itemId"
        union all select origin_id, text from summaries where tenant_id = r."tenantId" and reuse_key = r."reuseKey"
        limit 1
      ) found on true
    ), copies as (
      insert into summaries (item_id, tenant_id, reuse_key, origin_id, text)
      select "itemId", "tenantId", "reuseKey", origin_id, text from asked where origin_id is not null
        and (select state = 'running' and attempt = asked.attempt from items where id = "itemId")
      on conflict do nothing
    )
    select origin_id, account.*, reserve.*,
      (select count(*) > 0 from calls where id = r.id) as opened,
      (select count(*) > 0 from calls where tenant_id = r."tenantId" and reuse_key = r."reuseKey" and item_id <> r."itemId"
        and outcome in ('open', 'reserved') and hold_tokens > 0) as twin,
      (select jsonb_build_object('reason', reason, 'confirmed', confirmed, 'due', probe_at <= now())
        from profile_blocks where profile = r.profile) as block
    from asked r
    cross join lateral (${accountOf(sql`r."tenantId"`)}) account
    left join lateral (
      select hold_tokens * (month = ${THIS_MONTH})::int as reserved_tokens, hold_cost * (month = ${THIS_MONTH})::int as reserved_cost
      from calls where id = r."itemId" limit 1
    ) reserve on true
    order by n`);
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
      outcome, hold_tokens, hold_cost)
    select id, "tenantId", ${THIS_MONTH}, "batchId", "itemId", round, attempt, "reuseKey", profile, model, prices, outcome, tokens, cost
    from jsonb_to_recordset(${json(rows)}) as r(id uuid, "tenantId" text, "batchId" uuid, "itemId" uuid, round int, attempt int,
      "reuseKey" text, profile text, model text, prices jsonb, outcome text, tokens bigint, cost numeric)
    on conflict (id) do update set month = excluded.month, reuse_key = excluded.reuse_key,
      hold_tokens = excluded.hold_tokens, hold_cost = excluded.hold_cost`);
}

/** Decides, under each tenant's lock, whether these calls may be sent, and holds the budget for those that may. */
export function openCalls(db: Database, requests: CallRequest[], probeMs: number): Promise<Opening[]> {
  return db.transaction(async (tx) => {
    const [live, situations] = await Promise.all([lock(tx, requests), survey(tx, requests)]);
    const accounts = new Map<string, Account>();
    const openedTexts = new Set<string>();
    const holds: HoldRow[] = [];

    async function decide(request: CallRequest, situation: Situation): Promise<Opening> {
      const { block } = situation;
      const text = `${request.tenantId} ${request.reuseKey}`;
      if (!live.has(request.id)) return { is: "fenced" };
      if (situation.opened) return { is: "opened", probe: block !== null };
      if (situation.originId) return { is: "summarized", originId: situation.originId };
      if (situation.twin || openedTexts.has(text)) return { is: "twin" };

      const account = accounts.get(request.tenantId) ?? toAccount(situation);
      const reserved = { tokens: situation.reservedTokens ?? 0, cost: BigInt(situation.reservedCost ?? 0) };
      const othersHold = minus(account.held, reserved);
      const need = plus(request.hold, request.reserve);
      const verdict = judge({ ...account, held: othersHold }, need);
      // Two documents that each kept a reserve while they waited for the other's would wait for ever.
      if (verdict === "crowded" && reserved.tokens > 0) {
        holds.push(holdRow(request, "reserved", NO_SHARE));
        accounts.set(request.tenantId, { ...account, held: othersHold });
      }
      if (verdict !== "fits") return { is: verdict, account };
      if (block?.confirmed && !(block.due && (await claimProbe(tx, request.profile, probeMs)))) {
        return { is: "profile_blocked", reason: block.reason };
      }

      accounts.set(request.tenantId, { ...account, held: plus(othersHold, need) });
      openedTexts.add(text);
      holds.push(holdRow(request, "open", request.hold));
      if (situation.reservedTokens !== null || request.reserve.tokens > 0) {
        holds.push(holdRow(request, "reserved", request.reserve));
      }
      return { is: "opened", probe: block !== null };
    }

    const openings: Opening[] = [];
    for (const [index, request] of requests.entries())
      openings.push(await decide(request, situations[index] as Situation));
    if (holds.length > 0) writeHolds(tx, holds);
    return openings;
  });
}
