import { exclusively } from "@penstock/postgres";
import { Cron } from "croner";
import * as z from "zod";
import type { Reconciler } from "../kind.ts";
import { performRun } from "./perform-run.ts";
import { findAgenda, scheduleRun, startRun } from "./runs.ts";

/** A run that was missed while no reconciler was up waits this long, so that one which a person asks for goes first. */
const SETTLE_MS = 3000;

export const Schedule = z
  .string()
  .trim()
  .default("0 * * * *")
  .transform((pattern, context): Cron | undefined => {
    if (pattern === "off") return undefined;
    try {
      return new Cron(pattern, { utcOffset: 0 });
    } catch {
      context.addIssue('must be a cron pattern such as "0 * * * *", or "off"');
      return z.NEVER;
    }
  });

/** Asks for a run if the schedule says so, and carries out every run that has been asked for. */
export async function takeRuns(reconciler: Reconciler, schedule: Cron | undefined): Promise<void> {
  const { db, signal } = reconciler;
  const { now, scheduledAt, hasRuns } = await findAgenda(db);
  const tick = schedule?.nextRun(new Date(scheduledAt));
  const due = tick && tick <= new Date(now) && performance.now() > SETTLE_MS;
  if (due) await scheduleRun(db, scheduledAt);
  if (!due && !hasRuns) return;
  await exclusively(db, "reconciliation", async (lost) => {
    const held = AbortSignal.any([signal, lost]);
    while (!held.aborted) {
      const run = await startRun(db);
      if (!run) return;
      await performRun({ ...reconciler, signal: held }, run);
    }
  });
}
