import { condemnStrays, deleteOrphans, findChecksums, type Horizon, type StartedRun } from "@penstock/db";
import { type ListedObject, nestedStoreDetector } from "@penstock/storage";
import pMap from "p-map";
import { READS_AT_ONCE } from "./inspect.ts";
import { confirmStore, deleteMarked, type Reconciler, remover } from "./reconciler.ts";
import { addFinding, type Report } from "./report.ts";

const UNKNOWN = "The manifest does not have it.";
const YOUNG = `${UNKNOWN} It is too new to be pruned.`;
const UNUSED = "It was written for an item or an upload that ended without it.";

const keysOf = (objects: { key: string }[]): string[] => objects.map(({ key }) => key);

/** An object gets its row before it is written and loses it after it is deleted, so ours never pass all three looks. */
async function confirmOrphans(
  { db, store, signal }: Reconciler,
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
  reconciler: Reconciler,
  run: StartedRun & Horizon,
  report: Report,
  { suspects, strays, unwritten }: Surplus,
): Promise<void> {
  if (suspects.length + strays.length + unwritten.length === 0) return;
  const { db } = reconciler;
  const orphans = await confirmOrphans(reconciler, suspects);
  const graceFrom = new Date(run.graceFrom);
  const old = orphans.filter(({ modifiedAt }) => modifiedAt <= graceFrom);

  const deleted = new Set<string>();
  if (!run.dryRun) {
    await confirmStore(reconciler);
    const marked = await condemnStrays(db, run.prune ? [...unwritten, ...strays] : unwritten, run);
    if (marked.length > 0) await deleteMarked(reconciler);
    const pruned = run.prune ? await deleteOrphans(db, remover(reconciler), keysOf(old)) : [];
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
