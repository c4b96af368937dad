import type { ReadySet, Turn } from "./ready-set.ts";
import type { Slot } from "./slots.ts";
import { type Job, type Line, laneOfJob, lineOf, stallCheckMs, type TenantQueue } from "./tenant-queue.ts";

/** A tenant that waits on a lane looks again this often, for jobs of other lanes that it has not seen. */
const LOOK_AGAIN_MS = 1000;
const ADVANCE_AT_ONCE = 16;
/** A line whose jobs are all refused is left alone for this long, while the other line goes on. */
const REST_MS = 50;

/** Runs a job, and resolves to whether it started anything: its item may have been cancelled since it was queued. */
export type Run = (slot: Slot) => Promise<boolean>;

/** A job may run, or its lane is closed for about `waitMs`. */
export type Clearance = { run: Run } | { waitMs: number };

/** A turn is one tenant's chance to fill some of a worker's slots. */
export interface TurnContext {
  ready: ReadySet;
  token: string;
  leaseMs: number;
  /** How many jobs a first turn may start. */
  turnSize: number;
  admit(tenantId: string, job: Job): Promise<Clearance>;
  /** Puts an admitted job in a slot. */
  occupy(tenantId: string, queue: TenantQueue, job: Job, run: Run): void;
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
  /** The lines take turns by the jobs that start, so a line that a gate has refused gets that gate's next permit. */
  let first: Line = "small";
  let resting: { line: Line; until: number } | undefined;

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
    const openLines = await queue.advance(isOpen, ADVANCE_AT_ONCE);
    const closedLine = refused.map(lineOf).find((line) => !openLines.includes(line));
    resting = closedLine && openLines.length > 0 ? { line: closedLine, until: now + REST_MS } : undefined;
    if (openLines.length > 0) return 0;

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
    if (resting && resting.until <= Date.now()) {
      resting = undefined;
      askFor = 1;
    }
    const count = Math.max(1, Math.min(quota, askFor, turn.waiting));
    const taken = await queue.take(token, { count, first, skip: resting?.line });
    const refused = (await Promise.all(taken.jobs.map((job) => offer(turn.tenantId, job)))).flat();
    const lastStarted = taken.jobs.findLast((job) => !refused.includes(job));
    if (lastStarted) first = lastStarted.small ? "large" : "small";
    askFor = taken.jobs.length < count || refused.length > 0 ? 1 : askFor + count;

    let { waitMs } = taken;
    if (refused.length > 0) waitMs = await putBackRefused(refused);
    else if (resting) waitMs = Math.min(waitMs ?? REST_MS, REST_MS);
    return waitMs === 0 || !(await ready.park(turn, waitMs));
  };
}
