import type { Attempt, ItemWithHistory } from "@penstock/contracts";
import { type ItemRow, listTransitions, type Queryable, type TransitionRow } from "@penstock/db";
import { toItem } from "./item-view.ts";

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
  db: Queryable,
  rows: ItemRow[],
  baseUrl: string,
  { admin }: { admin: boolean },
): Promise<ItemWithHistory[]> {
  const histories = new Map<string, TransitionRow[]>(rows.map((row) => [row.id, []]));
  for (const transition of await listTransitions(db, [...histories.keys()]))
    histories.get(transition.itemId)?.push(transition);
  return rows.map((row) => {
    const history = histories.get(row.id) ?? [];
    // An item's first state is not stored as a transition: it is the row as it was inserted.
    const first = history.length > 0 ? { state: "pending" as const, reason: null } : row;
    const transitions = [{ ...first, at: row.createdAt, attempt: 0 }, ...history];
    return {
      ...toItem(row, baseUrl),
      attempts: attemptsOf(history, admin),
      transitions: transitions.map(({ at, attempt, state, reason }) => ({ at, attempt, state, reason })),
    };
  });
}
