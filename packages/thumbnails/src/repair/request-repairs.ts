import { type Finding, MAX_FINDINGS } from "@penstock/contracts";
import type { Report, StartedRun } from "@penstock/engine";
import { eachPage, sumPages } from "@penstock/postgres";
import { pause } from "@penstock/service";
import type { Drifted } from "../drift/compare.ts";
import { describeDrift, listUnrestored } from "../drift/findings.ts";
import { condemnReplaced } from "../erasure/generations.ts";
import { deleteMarked } from "../objects/deletions.ts";
import type { ObjectKeeper } from "../objects/object-keeper.ts";
import { findRepairProgress, reopenForRepair, reopenMended } from "./repair-rows.ts";

/** Scheduled runs retry a failed repair only after this long, so as not to ask a shop's server for it every hour. */
const RETRY_LOST_AFTER_MS = 86_400_000;
const FIRST_LOOK_MS = 25;
const LONGEST_PAUSE_MS = 2000;

/** Waits for as long as repairs keep ending. */
async function awaitRepairs(
  { db, config, signal }: ObjectKeeper,
  onProgress: (unrestored: number) => void,
): Promise<void> {
  const startedAt = Date.now();
  let fewest = Number.POSITIVE_INFINITY;
  for (let progressAt = startedAt; ; ) {
    const { repairing, unrestored } = await findRepairProgress(db);
    onProgress(unrestored);
    if (repairing < fewest) [fewest, progressAt] = [repairing, Date.now()];
    if (repairing === 0 || Date.now() - progressAt >= config.PENSTOCK_REPAIR_WAIT_SECONDS * 1000) return;
    await pause(Math.min(FIRST_LOOK_MS + (Date.now() - startedAt) / 10, LONGEST_PAUSE_MS), signal);
    signal.throwIfAborted();
  }
}

/** Gives up lost objects that only replaced items use, or they would be reported for ever. */
async function pruneLost(keeper: ObjectKeeper, { counts, findings }: Report): Promise<void> {
  const { db, signal } = keeper;
  let listed = 0;
  for await (const page of eachPage((cursor) => listUnrestored(db, { cursor, limit: 1000 }))) {
    signal.throwIfAborted();
    const lost = page.filter((finding) => finding.outcome === "lost");
    const deleted = new Set(
      await condemnReplaced(
        db,
        lost.flatMap(({ key }) => key ?? []),
        "unrestored",
      ),
    );
    if (deleted.size > 0) await deleteMarked(keeper);
    counts.deleted += deleted.size;
    counts.remaining -= deleted.size;
    for (const finding of lost) {
      if (deleted.has(finding.key ?? "") && ++listed <= MAX_FINDINGS)
        findings.push({ ...finding, outcome: "deleted" });
    }
  }
}

export async function repairObjects(keeper: ObjectKeeper, run: StartedRun, report: Report): Promise<void> {
  const { db, relay } = keeper;
  const { counts } = report;
  const retryBefore = Date.parse(run.startedAt) - (run.trigger === "schedule" ? RETRY_LOST_AFTER_MS : 0);
  for (const reopening of [reopenForRepair(db, new Date(retryBefore).toISOString()), reopenMended(db)]) {
    counts.requeued += await sumPages(keeper.signal, reopening).finally(relay.kick);
  }

  const drifted = counts.missing + counts.damaged;
  const otherDrift = counts.remaining - drifted;
  await awaitRepairs(keeper, (unrestored) => {
    counts.restored = Math.max(0, drifted - unrestored);
    counts.remaining = otherDrift + unrestored;
  });
  if (run.prune) await pruneLost(keeper, report);
}

/** The findings for missing and damaged objects. Those that are not restored come first, so that they are kept. */
export async function describeRepairs(
  { db }: ObjectKeeper,
  run: StartedRun,
  drifted: Drifted,
): Promise<Finding[]> {
  const found = [
    ...(await describeDrift(db, "missing", drifted.missing)),
    ...(await describeDrift(db, "damaged", drifted.damaged)),
  ];
  if (run.dryRun)
    return found.map((each) => (each.outcome === "restored" ? { ...each, outcome: "reported" } : each));
  const unrestored = await listUnrestored(db, { limit: MAX_FINDINGS });
  return [...unrestored.data, ...found.filter(({ outcome }) => outcome === "restored")];
}
