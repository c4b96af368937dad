import { findStatements, newCallId } from "@penstock/billing";
import { ItemState, NO_TOKENS, TenantSettings } from "@penstock/contracts";
import * as engine from "@penstock/engine";
import { openDatabase, sql } from "@penstock/postgres";
import { createDatabase } from "@penstock/testkit/database";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { openCalls } from "./calls/opening.ts";
import { settleCalls } from "./calls/settling.ts";
import { summaryKind } from "./kind.ts";
import { unblockDocuments } from "./unblocking/unblock.ts";

const db = openDatabase(await createDatabase());
const records = { db, kinds: { summary: summaryKind }, relay: { kick() {} } };
afterAll(() => db.close());

let tenants = 0;
async function newBatch(count, settings = {}) {
  const tenant = await engine.createTenant(
    records,
    `t${++tenants}`,
    TenantSettings.parse({ profile: "p", ...settings }),
  );
  const batchId = await engine.openBatch(db, tenant.id, "summary", { profile: "p" });
  const items = Array.from({ length: count }, (_, n) => ({
    ref: `r${n}`,
    position: 1,
    row: n + 1,
    input: {},
    lane: "p",
  }));
  const ids = await engine.appendItems(db, summaryKind, batchId, items);
  const publish = () =>
    engine.publishBatch(records, {
      batchId,
      tenantId: tenant.id,
      identity: { hash: "h" },
      skippedRows: 0,
      accepted: count,
      maxOutstanding: 1e6,
    });
  return { tenant, batchId, ids, publish };
}

test("a batch and its items stay hidden until it is published", async () => {
  const { tenant, batchId, ids, publish } = await newBatch(1);
  const seen = async () =>
    [
      await engine.findBatch(records, tenant.id, batchId),
      await engine.findItem(records, tenant.id, ids[0]),
    ].map(Boolean);
  expect(await seen()).toEqual([false, false]);
  await publish();
  expect(await seen()).toEqual([true, true]);
});

test("starting again after a lost answer gives the same attempt, and no other worker gets it", async () => {
  const { ids, publish } = await newBatch(1);
  await publish();
  const start = async (worker) =>
    (await engine.startAttempts(db, worker, [{ id: ids[0], dispatch: 1 }], sql`i.input`))[0]?.attempt;
  expect([await start("a"), await start("a"), await start("b")]).toEqual([1, 1, undefined]);
});

const item = fc.nat(2);
const operation = fc.oneof(
  { weight: 4, arbitrary: fc.record({ do: fc.constant("start"), item, stale: fc.boolean() }) },
  {
    weight: 4,
    arbitrary: fc.record({
      do: fc.constant("open"),
      item,
      hold: fc.integer({ min: 1, max: 60 }),
      reserve: fc.nat(30),
    }),
  },
  {
    weight: 3,
    arbitrary: fc.record({
      do: fc.constant("settle"),
      call: fc.nat(),
      outcome: fc.constantFrom("measured", "unknown", "unbilled"),
    }),
  },
  {
    weight: 3,
    arbitrary: fc.record({
      do: fc.constant("finish"),
      item,
      stale: fc.boolean(),
      state: fc.constantFrom("succeeded", "rejected", "retryable", "blocked", "failed"),
    }),
  },
  fc.record({ do: fc.constantFrom("cancel", "reopen", "unblock") }),
);

const NEXT = {
  pending: ["running", "cancelled"],
  running: ["succeeded", "rejected", "retryable", "blocked", "failed", "cancelled"],
  retryable: ["running", "cancelled"],
  blocked: ["pending", "cancelled"],
  succeeded: [],
  rejected: [],
  failed: ["pending"],
  cancelled: ["pending"],
};

test("in any order of events, fences hold, counts and spending add up, and each ending has one entry", async () => {
  const budget = 150;
  const property = fc.asyncProperty(
    fc.array(operation, { minLength: 20, maxLength: 50 }),
    async (operations) => {
      const { tenant, batchId, ids, publish } = await newBatch(3, { budget: { tokens: budget } });
      await publish();
      const read = async (n) => (await db.query(sql`select * from items where id = ${ids[n]}`))[0];
      const calls = [];

      for (const step of operations) {
        const row = step.item === undefined ? undefined : await read(step.item);
        if (step.do === "start") {
          const [started] = await engine.startAttempts(
            db,
            "w",
            [{ id: row.id, dispatch: row.dispatch - step.stale }],
            sql`i.input`,
          );
          if (step.stale) expect(started).toBeUndefined();
        } else if (step.do === "finish") {
          const needs = { tokens: 1, cost: "1", likelyTokens: 1, likelyCost: "1" };
          const finish = {
            id: row.id,
            attempt: row.attempt - step.stale,
            state: step.state,
            failures: 0,
            losses: 0,
            delayMs: 0,
            needs,
          };
          const [state] = await engine.finishAttempts(db, [finish]);
          expect(state !== undefined).toBe(row.state === "running" && !step.stale);
        } else if (step.do === "open") {
          const share = (tokens) => ({ tokens, cost: BigInt(tokens) });
          const { id: itemId, round, attempt } = row;
          const call = {
            id: newCallId(),
            tenantId: tenant.id,
            batchId,
            itemId,
            round,
            attempt,
            reuseKey: itemId,
            profile: "p",
            model: "m",
            prices: {},
            outcomeIfLost: "unknown",
          };
          const [opening] = await openCalls(db, [
            { ...call, hold: share(step.hold), reserve: share(step.reserve) },
          ]);
          expect(opening.is === "fenced").toBe(row.state !== "running" || row.cancelling);
          if (opening.is === "opened") calls.push({ id: call.id, hold: step.hold });
        } else if (step.do === "settle" && calls.length > 0) {
          const { id, hold } = calls[step.call % calls.length];
          const used = step.outcome === "measured" ? hold >> 1 : 0;
          await settleCalls(db, [
            {
              id,
              outcome: step.outcome,
              ...NO_TOKENS,
              inputTokens: used,
              cost: String(used),
              requestId: null,
            },
          ]);
        } else if (step.do === "cancel") await engine.cancelItems(records, batchId);
        else if (step.do === "reopen")
          await engine.retryBatch(records, tenant, await engine.findBatch(records, tenant.id, batchId), [
            "failed",
            "cancelled",
          ]);
        else await unblockDocuments(db, tenant.id);

        const [sums] = await db.query(sql`
        select coalesce(sum(input_tokens), 0)::int as spent,
          coalesce(sum(hold_tokens) filter (where outcome in ('open', 'reserved')), 0)::int as held,
          coalesce(sum(hold_tokens) filter (where outcome = 'unknown'), 0)::int as unknown
        from calls where item_id = any(${ids})`);
        const [{ spent, held, unknown }] = await findStatements(
          db,
          [tenant],
          new Date().toISOString().slice(0, 7),
        );
        expect({ spent: spent.tokens, held: held.tokens, unknown: unknown.tokens }).toEqual(sums);
        expect(sums.spent + sums.held + sums.unknown).toBeLessThanOrEqual(budget);
      }

      const rows = await Promise.all([0, 1, 2].map(read));
      const { counts } = await engine.findBatch(records, tenant.id, batchId);
      for (const state of ItemState.options)
        expect(counts[state]).toBe(rows.filter((row) => row.state === state).length);
      for (const row of rows) {
        const states = [
          "pending",
          ...(await db.query(sql`select state from transitions where item_id = ${row.id} order by at`)).map(
            (each) => each.state,
          ),
        ];
        for (const [n, state] of states.slice(1).entries()) expect(NEXT[states[n]]).toContain(state);
        expect(states.at(-1)).toBe(row.state);
        const entries = await db.query(
          sql`select state from ledger where item_id = ${row.id} order by round`,
        );
        expect(entries.map((entry) => entry.state)).toEqual(
          states.filter((state) => /succeeded|rejected|failed|cancelled/.test(state)),
        );
        const holds = await db.query(
          sql`select from calls where item_id = ${row.id} and outcome in ('open', 'reserved') and hold_tokens > 0`,
        );
        if (row.state !== "running" && row.state !== "retryable") expect(holds).toEqual([]);
      }
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 25 });
});
