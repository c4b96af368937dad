import type { ReadySet, Turn } from "./ready-set.ts";
import { type Job, laneOfJob, stallCheckMs, type TenantQueue } from "./tenant-queue.ts";

/** A tenant that waits on a lane looks again this often, for jobs of other lanes that it has not seen. */
const LOOK_AGAIN_MS = 1000;
const ADVANCE_AT_ONCE = 16;

/** A job may run, or its lane is closed for about `waitMs`. */
export type Clearance = { run(): Promise<void> } | { waitMs: number };

/** A turn is one tenant's chance to fill some of a worker's slots. */
export interface TurnContext {
  ready: ReadySet;
  token: string;
  leaseMs: number;
  /** How many jobs a first turn may start. */
  turnSize: number;
  admit(tenantId: string, job: Job): Promise<Clearance>;
  /** Puts an admitted job in a slot. */
  occupy(tenantId: string, queue: TenantQueue, job: Job, run: () => Promise<void>): void;
}

/** Takes at most `quota` jobs. Resolves to false once the queue is empty and the tenant has left the ready set. */
export type TakeTurn = (turn: Turn, quota: number) => Promise<boolean>;

/** One process's turns at one tenant's queue. */
export function turnsAt(
  queue: TenantQueue,
  { ready, token, leaseMs, turnSize, admit, occupy }: TurnContext,
): TakeTurn {
  const closedUntil = new Map<string, number>();
  let stallCheckAt = Date.now() + stallCheckMs(leaseMs);
  /** How many jobs to ask for at once. It doubles until the queue gives too few, so a long queue fills the slots in a few rounds. */
  let askFor = turnSize;

  /** Starts the job, or returns it if its lane is closed. */
  async function offer(tenantId: string, job: Job): Promise<Job[]> {
    const clearance = await admit(tenantId, job).catch((): Clearance => ({ waitMs: LOOK_AGAIN_MS }));
    if ("run" in clearance) {
      occupy(tenantId, queue, job, clearance.run);
      return [];
    }
    closedUntil.set(laneOfJob(job), Date.now() + clearance.waitMs);
    return [job];
  }

  /** Puts refused jobs back and brings others forward. Resolves to how long to wait if there are no others. */
  async function putBackRefused(refused: Job[]): Promise<number> {
    await Promise.all(refused.toReversed().map((job) => queue.putBack(job, token)));
    const now = Date.now();
    const isOpen = (lane: string): boolean =>
      refused.every((job) => laneOfJob(job) !== lane) && (closedUntil.get(lane) ?? 0) <= now;
    if (await queue.advance(isOpen, ADVANCE_AT_ONCE)) return 0;

    const waitMs = Math.min(LOOK_AGAIN_MS, ...[...closedUntil.values()].map((until) => until - Date.now()));
    // A lane that waits for a permit can open at any moment, so it is tried again at the next turn.
    for (const [lane, until] of closedUntil) if (until <= now + LOOK_AGAIN_MS) closedUntil.delete(lane);
    return Math.max(waitMs, 1);
  }

  return async (turn, quota) => {
    if (Date.now() >= stallCheckAt) {
      stallCheckAt = Date.now() + stallCheckMs(leaseMs);
      await queue.recoverStalled();
    }
    const count = Math.max(1, Math.min(quota, askFor, turn.waiting));
    const taken = await Promise.all(Array.from({ length: count }, () => queue.take(token)));
    const refused = (
      await Promise.all(taken.map(({ job }) => (job ? offer(turn.tenantId, job) : [])))
    ).flat();
    const miss = taken.find((each) => each.job === undefined);
    askFor = miss || refused.length > 0 ? 1 : askFor + count;

    const waitMs = refused.length > 0 ? await putBackRefused(refused) : miss ? miss.waitMs : 0;
    return waitMs === 0 || !(await ready.park(turn, waitMs));
  };
}
