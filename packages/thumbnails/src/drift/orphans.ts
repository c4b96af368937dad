import { addFinding, type Report, type StartedRun } from "@penstock/engine";
import { type ListedObject, nestedStoreDetector } from "@penstock/storage";
import pMap from "p-map";
import { deleteMarked, deleteOrphans } from "../objects/deletions.ts";
import { confirmStore, type ObjectKeeper } from "../objects/object-keeper.ts";
import { READS_AT_ONCE } from "./inspect.ts";
import { condemnStrays, findChecksums, type RunTimes } from "./manifest-rows.ts";

const UNKNOWN = "The manifest does not have it.";
const YOUNG = `${UNKNOWN} It is too new to be pruned.`;
const UNUSED = "It was written for an item or an upload that ended without it.";

const keysOf = (objects: { key: string }[]): string[] => objects.map(({ key }) => key);

/**
 * An orphan has no row, is in the store, and still has no row. An object that is being written or deleted fails one
 * of these looks, since it gets its row before it is written and loses it after it is deleted.
 */
async function confirmOrphans(
  { db, store, signal }: ObjectKeeper,
  suspects: ListedObject[],
): Promise<ListedObject[]> {
  const withoutRow = async (objects: ListedObject[]): Promise<ListedObject[]> => {
    const rows = await findChecksums(db, keysOf(objects));
    return objects.filter(({ key }) => !rows.has(key));
  };
  const unknown = await withoutRow(suspects);
  const isNested = nestedStoreDetector(store);
  const isHere = async ({ key }: ListedObject): Promise<boolean> =>
    !(await isNested(key)) && (await store.size(key)) !== undefined;
  const here = await pMap(unknown, isHere, { concurrency: READS_AT_ONCE, signal });
  return withoutRow(unknown.filter((_, index) => here[index]));
}

export interface Surplus {
  /** Listed, with no row. */
  suspects: ListedObject[];
  /** Listed, with a row that no item uses. */
  strays: string[];
  /** The same kind of row, with no object: dropping it deletes nothing. */
  unwritten: string[];
}

export async function handleSurplus(
  keeper: ObjectKeeper,
  run: StartedRun & RunTimes,
  report: Report,
  { suspects, strays, unwritten }: Surplus,
): Promise<void> {
  if (suspects.length + strays.length + unwritten.length === 0) return;
  const { db } = keeper;
  const orphans = await confirmOrphans(keeper, suspects);
  const graceFrom = new Date(run.graceFrom);
  const old = orphans.filter(({ modifiedAt }) => modifiedAt <= graceFrom);

  const deleted = new Set<string>();
  if (!run.dryRun) {
    await confirmStore(keeper);
    const marked = await condemnStrays(db, run.prune ? [...unwritten, ...strays] : unwritten, run);
    if (marked.length > 0) await deleteMarked(keeper);
    const pruned = run.prune ? await deleteOrphans(keeper, keysOf(old)) : [];
    for (const key of [...marked, ...pruned]) deleted.add(key);
  }

  const note = (key: string, message: string): void =>
    addFinding(report, {
      kind: "orphaned",
      outcome: deleted.has(key) ? "deleted" : "reported",
      key,
      message,
    });
  for (const { key, modifiedAt } of orphans) note(key, modifiedAt <= graceFrom ? UNKNOWN : YOUNG);
  for (const key of strays) note(key, UNUSED);
}
