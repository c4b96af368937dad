import { FINAL_STATES, ItemState } from "@penstock/contracts";
import { FORBIDDEN } from "../load.ts";
import { type Checks, differences, rowsOf } from "./check.ts";

/** An import whose ingest died before it answered stays hidden, and was never accepted. */
export const ITEMS = "(select i.* from items i join batches b on b.id = batch_id where phase = 'visible')";

const NEXT: Partial<Record<ItemState, ItemState[]>> = {
  pending: ["running", "cancelled"],
  running: ["retryable", "blocked", ...FINAL_STATES],
  retryable: ["running", "cancelled"],
  blocked: ["pending", "cancelled"],
};
const LEGAL_MOVES = Object.entries(NEXT).flatMap(([from, states]) => states.map((to) => `${from} ${to}`));

export const ITEM_CHECKS: Checks = {
  async "every accepted item is on record once, and ended as it should"({ sql, load }) {
    const fates = new Map(
      load.accepted.flatMap(({ batchId, subjects }) =>
        subjects.map(({ request, fates }) => [`${batchId} ${request.ref}`, fates]),
      ),
    );
    const items = await sql<{ name: string; state: ItemState }>(
      `select batch_id || ' ' || ref as name, state, reason from ${ITEMS} i`,
    );
    const wrong = items.filter(({ name, state }) => {
      const expected = fates.get(name);
      fates.delete(name);
      return !expected?.includes(state);
    });
    return [...wrong, ...fates.keys()];
  },

  "every transition is legal, and none follows a final state": ({ sql }) =>
    sql(
      `select * from (
        select item_id, state, attempt, lag(state, 1, 'pending') over history as old_state,
          lag(attempt, 1, 0) over history as old_attempt
        from transitions window history as (partition by item_id order by at)
      ) moves
      where old_state || ' ' || state <> all($1) or attempt <> old_attempt + (state = 'running')::int`,
      [LEGAL_MOVES],
    ),

  "an item's history ends in its state": differences(
    "select id, state, attempt from items where lane is not null and (state <> 'pending' or attempt > 0)",
    "select distinct on (item_id) item_id, state, attempt from transitions order by item_id, at desc",
  ),

  "a batch's counts are those of its items": differences(
    `select id, requested, ${ItemState.options} from batches where phase = 'visible' and finished_at is not null`,
    `select batch_id, count(*), ${ItemState.options.map((state) => `count(*) filter (where state = '${state}')`)}
    from ${ITEMS} i group by batch_id`,
  ),

  "only the death of its worker counts against a healthy item": ({ sql, loses }) =>
    sql(
      "select ref, failures, losses from items where failures <> losses * (kind = any($1))::int and tenant_id <> $2",
      [loses, FORBIDDEN],
    ),

  "no attempt met a bug": rowsOf("select item_id from transitions where reason->>'code' = 'internal_error'"),
};
