import { confirmVerdicts, type Horizon, listManifest, type ManifestRow, type StartedRun } from "@penstock/db";
import { type ListedObject, MARKER_KEY } from "@penstock/storage";
import { inspect } from "./inspect.ts";
import { mergeByKey, type Pair } from "./merge.ts";
import { handleSurplus, type Surplus } from "./orphans.ts";
import { confirmStore, type Reconciler } from "./reconciler.ts";
import { addDrift, type Report } from "./report.ts";

const PAGE = 2000;

async function* manifestPages({ db }: Reconciler, horizon: Horizon): AsyncGenerator<ManifestRow[]> {
  for (let after = ""; ; ) {
    const rows = await listManifest(db, horizon, after, PAGE);
    const last = rows.at(-1);
    if (!last) return;
    after = last.key;
    yield rows;
  }
}

interface Classified extends Surplus {
  expected: number;
  /** Rows whose objects have to be read. */
  doubtful: ManifestRow[];
}

function classify(pairs: Pair<ManifestRow, ListedObject>[], deep: boolean): Classified {
  const classified: Classified = { expected: 0, doubtful: [], suspects: [], strays: [], unwritten: [] };
  for (const [row, object] of pairs) {
    if (!row) {
      if (object.key !== MARKER_KEY) classified.suspects.push(object);
    } else if (row.standing === "stray") {
      (object ? classified.strays : classified.unwritten).push(row.key);
    } else if (row.standing !== "busy") {
      classified.expected++;
      if (deep || row.standing !== "committed" || object?.size !== row.bytes) classified.doubtful.push(row);
    }
  }
  return classified;
}

async function handleDoubtful(
  reconciler: Reconciler,
  run: StartedRun,
  report: Report,
  rows: ManifestRow[],
): Promise<void> {
  const verdicts = (await inspect(reconciler, rows)).filter(
    ({ state }, index) => state !== "committed" || rows[index]?.standing !== "committed",
  );
  if (verdicts.length === 0) return;
  if (!run.dryRun) await confirmStore(reconciler);
  for (const { key, state } of await confirmVerdicts(reconciler.db, verdicts, run)) {
    if (state !== "committed") addDrift(report, state, key);
  }
}

/** Merges the manifest with the store's listing, and marks the rows of what is missing or damaged. */
export async function compareObjects(
  reconciler: Reconciler,
  run: StartedRun & Horizon,
  report: Report,
): Promise<void> {
  for await (const pairs of mergeByKey(manifestPages(reconciler, run), reconciler.store.list(""))) {
    reconciler.signal.throwIfAborted();
    const classified = classify(pairs, run.deep);
    await handleDoubtful(reconciler, run, report, classified.doubtful);
    await handleSurplus(reconciler, run, report, classified);
    report.counts.expected += classified.expected;
  }
}
