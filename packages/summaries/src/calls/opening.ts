import {
  type CallRequest,
  gatherHolds,
  type HoldAnswer,
  type HoldColumns,
  holdColumnsOf,
  lockAccounts,
} from "@penstock/billing";
import { BUILTIN_PROFILE } from "@penstock/contracts";
import { type Database, json, prepared, type Queryable, sql } from "@penstock/postgres";
import { isFlagged } from "../profiles/stored-health.ts";

/** A request that is `admitted` has been let through its profile's block, as a probe. */
export type OpeningRequest = CallRequest & { admitted?: boolean };

export type Opening =
  | { is: "opened" }
  /** The item has its summary already, paid for by `originId`, which may be the item itself. */
  | { is: "summarized"; originId: string }
  /** Another item is summarizing the same text right now. */
  | { is: "twin" }
  /** The tenant may no longer use the profile. */
  | { is: "not_allowed" }
  /** The profile is down, for everyone or for this tenant. */
  | { is: "down" }
  | Exclude<HoldAnswer, { is: "fits" }>
  /** Its attempt is no longer running, or its item is being cancelled. */
  | { is: "fenced" };

interface Situation extends HoldColumns {
  opened: boolean;
  originId: string | null;
  twin: boolean;
  down: boolean;
}

/** Reads all that decides each request. If a summary can be reused, it is copied to the item at once. */
function readSituations(tx: Queryable, requests: CallRequest[]): Promise<Situation[]> {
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
    select origin_id, holds.*,
      (select count(*) > 0 from calls where id = r.id) as opened,
      (select count(*) > 0 from calls where tenant_id = r."tenantId" and reuse_key = r."reuseKey" and item_id <> r."itemId"
        and outcome in ('open', 'reserved') and hold_tokens > 0) as twin,
      ${isFlagged(sql`down`, sql`r.profile`, sql`r."tenantId"`)} as down
    from asked r, lateral (${holdColumnsOf(sql`r."tenantId"`, sql`r."itemId"`)}) holds order by n`);
}

/** Decides, under each tenant's lock, whether these calls may be sent, and holds the budget for those that may. */
export function openCalls(db: Database, requests: OpeningRequest[]): Promise<Opening[]> {
  return db.transaction(async (tx) => {
    const [live, situations] = await Promise.all([lockAccounts(tx, requests), readSituations(tx, requests)]);
    const holds = gatherHolds();
    const openedTexts = new Set<string>();

    function decide(request: OpeningRequest, situation: Situation): Opening {
      const { profile } = request;
      const text = `${request.tenantId} ${request.reuseKey}`;
      if (!live.has(request.id)) return { is: "fenced" };
      if (situation.opened) return { is: "opened" };
      if (situation.originId) return { is: "summarized", originId: situation.originId };
      if (profile !== BUILTIN_PROFILE && !situation.profiles.includes(profile)) return { is: "not_allowed" };
      if (situation.twin || openedTexts.has(text)) return { is: "twin" };

      const hold = holds.ask(request, situation);
      if (hold.is !== "fits") return hold;
      if (situation.down && !request.admitted) return { is: "down" };
      hold.take();
      openedTexts.add(text);
      return { is: "opened" };
    }

    const openings = requests.map((request, index) => decide(request, situations[index] as Situation));
    holds.write(tx);
    return openings;
  });
}
