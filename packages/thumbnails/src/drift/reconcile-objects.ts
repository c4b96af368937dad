import type { Report, StartedRun } from "@penstock/engine";
import { type Duty, repeat, together, within } from "@penstock/service";
import { adoptStore, checkStore, claimStore, WrongStore } from "@penstock/storage";
import { reopenErasures } from "../erasure/erase-images.ts";
import { deleteMarked } from "../objects/deletions.ts";
import { findInstallation, type ObjectKeeper, type Stores } from "../objects/object-keeper.ts";
import { startAskedRepairs } from "../repair/asked-repairs.ts";
import { describeRepairs, repairObjects } from "../repair/request-repairs.ts";
import { compareObjects } from "./compare.ts";

/** A temporary file that is younger may belong to a write that is under way. */
const TEMP_FILE_MS = 600_000;
const DELETIONS_EVERY_MS = 10_000;
const REPAIRS_EVERY_MS = 1000;
const MARK_WITHIN_MS = 1000;

/** Marks a blank store. Then keeps finishing the deletions that others left half done, and starting the repairs they ask for. */
export async function startKeepingObjects(keeper: ObjectKeeper): Promise<Duty> {
  const { db, store, signal, complain } = keeper;
  // Writers mark a blank store too. Doing it now tells the operator of a wrong one before any work waits on it.
  const claimed = claimStore(store, () => findInstallation(db));
  await within(
    MARK_WITHIN_MS,
    claimed.catch((error) => complain("the object store cannot be used", error)),
  );
  const couldNot =
    (what: string) =>
    (error: unknown): unknown =>
      signal.aborted || complain(`could not ${what}`, error);
  return together([
    repeat(DELETIONS_EVERY_MS, () => deleteMarked(keeper), couldNot("finish deletions")),
    repeat(REPAIRS_EVERY_MS, () => startAskedRepairs(keeper), couldNot("start repairs")),
  ]);
}

/** Throws unless the run may use this store. A rebuild may take one that has no marker. */
export async function admitStore({ db, store }: Stores, { dryRun, rebuild }: StartedRun): Promise<void> {
  const findOwner = () => findInstallation(db);
  const found = await checkStore(store, findOwner).catch((error: unknown) => {
    if (!(rebuild && error instanceof WrongStore && error.code === "store_unmarked")) throw error;
  });
  if (found !== "marked" && !dryRun) await adoptStore(store, findOwner);
}

/** Compares the manifest with the store, and has what is missing or damaged rendered again. */
export async function reconcileObjects(keeper: ObjectKeeper, run: StartedRun, report: Report): Promise<void> {
  const { db, store, config } = keeper;
  const startedAt = Date.parse(run.startedAt);
  const graceFrom = new Date(startedAt - config.PENSTOCK_ORPHAN_GRACE_SECONDS * 1000).toISOString();
  const drifted = await compareObjects(keeper, { ...run, graceFrom }, report);
  if (!run.dryRun) {
    await store.sweep(new Date(startedAt - TEMP_FILE_MS));
    await reopenErasures(db);
    await repairObjects(keeper, run, report);
  }
  report.findings.unshift(...(await describeRepairs(keeper, run, drifted)));
}
