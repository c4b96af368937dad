import { isDeepStrictEqual } from "node:util";
import { parseUsd, totalTokens } from "@penstock/contracts";
import type { BillRecord } from "@penstock/testkit/mock-provider";
import { CAPPED, CAPPED_USD } from "../load.ts";
import { MARKER, USD_PER_MILLION_TOKENS } from "../rig.ts";
import { documentOf } from "../subjects.ts";
import { type Checks, differences, type Evidence, rowsOf } from "./check.ts";
import { ITEMS } from "./items.ts";

const TOKENS = "input_tokens + cache_read_tokens + cache_write_tokens + output_tokens";
const documentIn = (column: string): string => `substring(${column} from '${MARKER}[0-9]+')`;

/** In picodollars, worked out from the provider's side. */
const priceOf = ({ tokens }: BillRecord): number =>
  1e6 *
  (tokens.inputTokens * USD_PER_MILLION_TOKENS.input + tokens.outputTokens * USD_PER_MILLION_TOKENS.output);

interface Call {
  tenant: string;
  document: string;
  outcome: string;
  requestId: string | null;
  tokens: number;
  cost: number;
  holdCost: number;
  /** Its attempt's worker died, or was taken for dead. */
  lost: boolean;
}

function readCalls({ sql }: Evidence): Promise<Call[]> {
  return sql<Call>(`
    select c.tenant_id as tenant, ${documentIn("text")} as document, outcome, request_id as "requestId",
      (${TOKENS})::int as tokens, cost::float8, hold_cost::float8 as "holdCost",
      exists (select from transitions t where t.item_id = c.item_id and t.attempt = c.attempt
        and reason->>'code' = 'worker_lost') as lost
    from calls c join texts using (item_id) where outcome <> 'reserved'`);
}

export const MONEY_CHECKS: Checks = {
  "each succeeded document has one summary, which is of its own text": differences(
    `select id, ${documentIn("text")} from items join texts on item_id = id where state = 'succeeded'`,
    `select item_id, ${documentIn("text")} from summaries`,
  ),

  "each document has one entry": differences(
    `select id, state from ${ITEMS} i where kind = 'summary'`,
    "select item_id, state from ledger",
  ),

  // A late answer replaces `unknown` in the calls, but not in an entry that was written before it.
  "an entry charges its document's calls, but for those that were unknown": differences(
    "select item_id, cost, jsonb_array_length(calls) from ledger where calls <> '[]' or cost > 0",
    `select c.item_id, sum(c.cost * (not l.calls @> jsonb_build_array(jsonb_build_object('id', c.id, 'outcome', 'unknown')))::int),
      count(*) from calls c join ledger l using (item_id) where outcome <> 'reserved' group by c.item_id`,
  ),

  "the ledger's totals are the sums of its entries": differences(
    `select batch_id, sum(documents), sum(${TOKENS}), sum(cost) from ledger_totals group by 1`,
    `select batch_id, count(*), sum(${TOKENS}), sum(cost) from ledger group by 1`,
  ),

  async "the measured and unknown calls are the provider's bill"(evidence) {
    const calls = new Set(await readCalls(evidence));
    const unexplained = evidence.provider.bill.filter((record) => {
      const outcome = record.status === 200 ? "measured" : "unbilled";
      const billed = [documentOf(record.text), outcome, totalTokens(record.tokens), priceOf(record)];
      const call =
        [...calls].find(({ requestId }) => requestId === record.requestId) ??
        [...calls].find(({ outcome, document, holdCost }) => {
          return outcome === "unknown" && document === documentOf(record.text) && holdCost >= priceOf(record);
        });
      if (!call) return true;
      calls.delete(call);
      const recorded = [call.document, call.outcome, call.tokens, call.cost];
      return call.outcome !== "unknown" && !isDeepStrictEqual(recorded, billed);
    });
    // An unknown call may have died before it was sent.
    const unbilled = [...calls].filter(({ outcome }) => outcome !== "unknown" && outcome !== "unbilled");
    return [...unexplained.map(({ requestId, tokens }) => ({ requestId, tokens })), ...unbilled];
  },

  async "no prompt is paid for twice, unless its worker was lost"(evidence) {
    const prompts = new Map(evidence.provider.bill.map(({ requestId, text }) => [requestId, text]));
    const paid = new Set<string>();
    return (await readCalls(evidence)).filter(({ tenant, outcome, requestId, lost }) => {
      if (lost || outcome === "unbilled") return false;
      const prompt = `${tenant} ${prompts.get(requestId ?? "")}`;
      const again = paid.has(prompt);
      paid.add(prompt);
      return again || outcome === "unknown";
    });
  },

  "spending is the sum of the calls": differences(
    "select tenant_id, month, spent_tokens, spent_cost, unknown_tokens, unknown_cost from spending where spent_tokens + unknown_tokens <> 0",
    `select tenant_id, month, sum(${TOKENS}), sum(cost),
      sum(hold_tokens * (outcome = 'unknown')::int), sum(hold_cost * (outcome = 'unknown')::int) from calls group by 1, 2`,
  ),

  "no hold is left": rowsOf(`
    select tenant_id, held_tokens from spending where held_tokens <> 0 or held_cost <> 0
    union all select tenant_id, hold_tokens from calls where outcome = 'open' or outcome = 'reserved' and hold_tokens > 0`),

  "no budget was ever passed": rowsOf("select * from overdrafts"),
};

/** Has Postgres note each change that takes the capped tenant past its budget, however briefly. */
export const WATCH_BUDGET = `
  create table overdrafts (like spending);
  create function note_overdraft() returns trigger language plpgsql as $$
  begin
    insert into overdrafts select new.* from tenants where id = new.tenant_id and settings->'budget'->>'usd' is not null;
    return null;
  end $$;
  create trigger note_overdraft after insert or update on spending for each row
  when (new.tenant_id = '${CAPPED}' and new.spent_cost + new.unknown_cost + new.held_cost > ${parseUsd(CAPPED_USD)})
  execute function note_overdraft()`;
