import { addToCount } from "@penstock/contracts";
import type { Outcome } from "@penstock/engine";
import { CROWDED } from "./refusals.ts";

/** How long a crowded lane waits while one of its documents runs here. That document's end opens the lane at once. */
const BESIDE_OTHERS_MS = 1000;
/** Otherwise the holds belong to another process, or to a document further back in the queue: try again soon. */
const ALONE_MS = 25;

/** Keeps a tenant whose budget is full of holds from cycling through all of its documents while it waits. */
interface Crowding {
  waitMs(lane: string): number;
  during(lane: string, attempt: () => Promise<Outcome>): Promise<Outcome>;
}

export function watchCrowding(): Crowding {
  const running = new Map<string, number>();
  const closedUntil = new Map<string, number>();

  return {
    waitMs: (lane) => (closedUntil.get(lane) ?? 0) - Date.now(),
    async during(lane, attempt) {
      addToCount(running, lane, 1);
      const outcome = await attempt().finally(() => addToCount(running, lane, -1));
      if (outcome !== CROWDED) closedUntil.delete(lane);
      else closedUntil.set(lane, Date.now() + (running.has(lane) ? BESIDE_OTHERS_MS : ALONE_MS));
      return outcome;
    },
  };
}
