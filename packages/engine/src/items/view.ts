import type { Attempt, Item, ItemWithHistory, Stage, Transition } from "@penstock/contracts";
import { sql } from "@penstock/postgres";
import { traceIdOf } from "@penstock/service";
import type { Records } from "../kind.ts";
import type { ItemRow } from "../rows.ts";

interface TransitionRow extends Transition {
  itemId: string;
  workerId: string | null;
  stages: Stage[] | null;
}

export function toItem({ kinds }: Records, row: ItemRow, objectsUrl: string): Item {
  const { id, batchId, kind, ref, position, state, attempt, failures, nextAttemptAt, createdAt, updatedAt } =
    row;
  const own = kinds[kind].viewItem(row, objectsUrl);
  const warnings = [...(row.warnings ?? []), ...(own.warnings ?? [])];
  // Spreading `own` in place of Object.assign would add a fifth to a large export's time.
  return Object.assign(
    {
      id,
      batchId,
      kind,
      ref,
      position,
      row: row.row,
      state,
      attempt,
      failures,
      nextAttemptAt,
      createdAt,
      updatedAt,
    },
    own,
    { traceId: traceIdOf(id), reason: row.reason, warnings },
  );
}

/** An attempt is a transition to `running` and the one after it. */
function attemptsOf(transitions: TransitionRow[], admin: boolean): Attempt[] {
  return transitions.flatMap((start, index) => {
    if (start.state !== "running") return [];
    const end = transitions[index + 1];
    return {
      attempt: start.attempt,
      // A worker's id holds its host's name, which is no business of a tenant's.
      worker: (admin && start.workerId) || "",
      startedAt: start.at,
      endedAt: end?.at ?? null,
      state: end?.state ?? "running",
      reason: end?.reason ?? null,
      stages: end?.stages?.toSorted((a, b) => a.startMs - b.startMs) ?? [],
    };
  });
}

export async function withHistory(
  records: Records,
  rows: ItemRow[],
  baseUrl: string,
  { admin }: { admin: boolean },
): Promise<ItemWithHistory[]> {
  const histories = new Map<string, TransitionRow[]>(rows.map((row) => [row.id, []]));
  const statement = sql`select * from transitions where item_id = any(${[...histories.keys()]}) order by at`;
  for (const transition of await records.db.query<TransitionRow>(statement))
    histories.get(transition.itemId)?.push(transition);
  return rows.map((row) => {
    const stored = histories.get(row.id) ?? [];
    // The item may have moved on since its row was read. Its history stops where the row does.
    const history = stored.slice(
      0,
      stored.findLastIndex((each) => each.state === row.state && each.attempt === row.attempt) + 1,
    );
    // An item's first state is not stored as a transition: it is the row as it was inserted.
    const first = history.length > 0 ? { state: "pending" as const, reason: null } : row;
    const transitions = [{ ...first, at: row.createdAt, attempt: 0 }, ...history];
    return {
      ...toItem(records, row, baseUrl),
      attempts: attemptsOf(history, admin),
      transitions: transitions.map(({ at, attempt, state, reason }) => ({ at, attempt, state, reason })),
    };
  });
}
