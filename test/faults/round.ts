import { ok } from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { until } from "@penstock/testkit/until";
import type { Evidence } from "./checks/check.ts";
import { findBroken } from "./checks/index.ts";
import { WATCH_BUDGET } from "./checks/money.ts";
import { DRAIN_CHECKS } from "./checks/remains.ts";
import { createDice } from "./dice.ts";
import type { Fault } from "./fault.ts";
import { CAPPED, startLoad } from "./load.ts";
import { type Rig, withRig } from "./rig.ts";

const RECOVERY_MS = 30_000;
const LOG_LINES = 30;

interface Round {
  /** From the fault's end until all that had been submitted was finished, or blocked by its budget. */
  recoveryMs: number;
  /** How long the slowest service then took to end on SIGTERM. */
  shutdownMs: number;
  items: number;
  lostAttempts: number;
  unknownCalls: number;
}

async function untilNone({ sql }: Rig, what: string, count: string, timeoutMs?: number): Promise<void> {
  const query = `select from batches where phase = 'visible' and ${count} > 0`;
  await until(what, async () => (await sql(query)).length === 0, timeoutMs);
}

/** Takes a rig through one fault under load until it is at rest, and gives the time that it took to recover. */
async function endure(evidence: Evidence, fault: Fault, seed: string): Promise<number> {
  const { load, sql } = evidence;
  const dice = createDice(`${seed} fault`);
  await sql(WATCH_BUDGET);
  await sleep(dice.between(500, 2000));
  await load.submitHealthy(CAPPED, "summary", 10);
  await fault.strike({ ...evidence, dice });

  const ended = Date.now();
  await load.finish();
  await untilNone(
    evidence,
    "the work to end",
    "pending + running + retryable",
    ended + RECOVERY_MS - Date.now(),
  );
  const recoveryMs = Date.now() - ended;
  ok(recoveryMs < RECOVERY_MS, `recovery took ${recoveryMs} ms`);

  ok((await sql("select from items where state = 'blocked'")).length > 0, "the budget never came into play");
  await load.admin.tenants.update(CAPPED, { budget: { usd: null } });
  await untilNone(evidence, "the blocked documents", "pending + running + retryable + blocked");
  const drained = async (): Promise<boolean> =>
    Object.keys(await findBroken(evidence, DRAIN_CHECKS)).length === 0;
  // If they never do, the checker says what is left.
  await until("the queues to drain", drained, RECOVERY_MS).catch(() => {});
  return recoveryMs;
}

async function explain({ sql, services }: Rig, error: unknown): Promise<Error> {
  const unfinished = await sql(`
    select tenant_id, kind, state, reason->>'code' as reason, count(*), max(attempt) as attempt from items
    where state in ('pending', 'running', 'retryable') group by 1, 2, 3, 4`).catch(String);
  const complaints = services.logs
    .filter((line) => !/^\{"level":"(debug|info)"/.test(line))
    .slice(-LOG_LINES);
  const lines = [String(error), `Unfinished: ${JSON.stringify(unfinished)}`, ...complaints];
  return new Error(lines.map((line, index) => (index < 2 ? line : line.slice(0, 300))).join("\n"), {
    cause: error,
  });
}

/** Gives `judge` a rig that has been through the fault. */
export function afterFault<T>(
  fault: Fault,
  seed: string,
  judge: (evidence: Evidence, recoveryMs: number) => Promise<T>,
): Promise<T> {
  return withRig(fault, async (rig) => {
    const over = new AbortController();
    try {
      const load = await startLoad(rig, createDice(`${seed} load`), over.signal);
      const evidence = { ...rig, load, loses: fault.loses ?? [] };
      return await judge(evidence, await endure(evidence, fault, seed));
    } catch (error) {
      throw await explain(rig, error);
    } finally {
      over.abort();
    }
  });
}

/** Rejects if a promise was broken. The seed decides the load and the fault's details, but not the scheduler's. */
export function runRound(fault: Fault, seed: string): Promise<Round> {
  return afterFault(fault, `${seed} ${fault.name}`, async (evidence, recoveryMs) => {
    const broken = await findBroken(evidence);
    ok(Object.keys(broken).length === 0, `Broken promises: ${JSON.stringify(broken, null, 2)}`);
    const [counts] = await evidence.sql<Pick<Round, "items" | "lostAttempts" | "unknownCalls">>(`
      select count(*)::int as items, sum(losses)::int as "lostAttempts",
        (select count(*)::int from calls where outcome = 'unknown') as "unknownCalls" from items`);
    ok(counts);
    const shutdowns = await Promise.all(evidence.services.all.map((service) => service.terminate()));
    return { recoveryMs, shutdownMs: Math.max(...shutdowns), ...counts };
  });
}
