import { MAX_FINDINGS } from "@penstock/contracts";
import type { Report, StartedRun } from "@penstock/engine";
import { pagesAfter } from "@penstock/postgres";
import { type ListedObject, MARKER_KEY } from "@penstock/storage";
import { confirmStore, type ObjectKeeper } from "../objects/object-keeper.ts";
import { inspect } from "./inspect.ts";
import {
  confirmVerdicts,
  listManifest,
  type ManifestRow,
  type RunTimes,
  type Verdict,
} from "./manifest-rows.ts";
import { mergeByKey, type Pair } from "./merge.ts";
import { handleSurplus, type Surplus } from "./orphans.ts";

const PAGE = 2000;

/** The first keys that a run found missing or damaged. They become findings at its end, when their fate is known. */
export type Drifted = Record<"missing" | "damaged", string[]>;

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

async function judgeDoubtful(keeper: ObjectKeeper, run: StartedRun, rows: ManifestRow[]): Promise<Verdict[]> {
  const verdicts = (await inspect(keeper, rows)).filter(
    ({ state }, index) => state !== "committed" || rows[index]?.standing !== "committed",
  );
  if (verdicts.length === 0) return [];
  if (!run.dryRun) await confirmStore(keeper);
  return confirmVerdicts(keeper.db, verdicts, run);
}

/** Merges the manifest with the store's listing, and marks the rows of what is missing or damaged. */
export async function compareObjects(
  keeper: ObjectKeeper,
  run: StartedRun & RunTimes,
  report: Report,
): Promise<Drifted> {
  const { counts } = report;
  const drifted: Drifted = { missing: [], damaged: [] };
  const manifest = pagesAfter<ManifestRow>((last) => listManifest(keeper.db, run, last?.key ?? "", PAGE));
  for await (const pairs of mergeByKey(manifest, keeper.store.list(""))) {
    keeper.signal.throwIfAborted();
    const classified = classify(pairs, run.deep);
    for (const { key, state } of await judgeDoubtful(keeper, run, classified.doubtful)) {
      if (state === "committed") continue;
      counts.remaining++;
      if (++counts[state] <= MAX_FINDINGS) drifted[state].push(key);
    }
    await handleSurplus(keeper, run, report, classified);
    counts.expected += classified.expected;
  }
  return drifted;
}
