import { randomUUID } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import type { Kind } from "@penstock/contracts";
import { LRUCache } from "lru-cache";
import { type Connection, subscriberBeside } from "./connection.ts";
import { wakeChannel } from "./keys.ts";
import { readySet } from "./ready-set.ts";
import { countSlots } from "./slots.ts";
import type { Job, OpenQueue, TenantQueue } from "./tenant-queue.ts";
import { type Clearance, type TakeTurn, type TurnContext, turnsAt } from "./turns.ts";

/** Covers a wake-up that was published while the subscription was down. */
const IDLE_POLL_MS = 1000;
const RETRY_MS = 200;
const MAX_OPEN_QUEUES = 20_000;
const TURNS_TO_FILL = 128;

export interface DispatcherOptions {
  kind: Kind;
  slots: number;
  /** How many more jobs may run once they have left their slots. None by default. */
  overflow?: number;
  /** Asked before a job takes a slot. Its `run` never rejects. */
  admit(tenantId: string, job: Job): Promise<Clearance>;
  onError(error: unknown): void;
}

export interface Dispatcher {
  busySlots(): number;
  /** The running jobs that have left their slots. */
  inOverflow(): number;
  /** Takes no more jobs, and resolves when those that run have ended. */
  stop(): Promise<void>;
}

interface Occupant {
  queue: TenantQueue;
  jobs: Set<Job>;
}

function addTo(occupants: Map<string, Occupant>, tenantId: string, queue: TenantQueue, job: Job): Occupant {
  const occupant = occupants.get(tenantId) ?? { queue, jobs: new Set() };
  occupants.set(tenantId, occupant);
  occupant.jobs.add(job);
  return occupant;
}

/** Fills a process's slots from the tenants' queues, in the order of the ready set. */
export function startDispatcher(
  redis: Connection,
  openQueue: OpenQueue,
  leaseMs: number,
  options: DispatcherOptions,
): Dispatcher {
  const { kind, slots, overflow = 0, admit, onError } = options;
  const ready = readySet(redis, kind);
  const token = randomUUID();
  /** Kept for tenants with nothing running, so that no tenant's slow jobs can fill the process. */
  const keptSlots = Math.floor(slots / 4);
  /** With hundreds of slots a turn starts a few jobs, which then share the writes to their tenant's rows. */
  const turnSize = Math.ceil(slots / TURNS_TO_FILL);
  const occupants = new Map<string, Occupant>();
  const running = new Set<Promise<void>>();
  const turnTakers = new LRUCache<string, TakeTurn>({ max: MAX_OPEN_QUEUES });
  let stopping = false;
  let nudge = (): void => {};
  const inUse = countSlots(overflow, () => nudge());

  /** Jobs end in groups, and a group shares its scripts. */
  const ended = new Map<string, Occupant>();
  async function complete(tenantId: string, queue: TenantQueue, job: Job): Promise<void> {
    addTo(ended, tenantId, queue, job);
    await setImmediate();
    if (ended.size === 0) return;
    // Not waited for: the items are on record, and Redis does this before whatever it is asked next.
    for (const each of ended.values()) each.queue.complete([...each.jobs], token).catch(onError);
    ready.wake(...ended.keys()).then((left) => {
      for (const id of left) turnTakers.delete(id);
    }, onError);
    ended.clear();
  }

  const occupy: TurnContext["occupy"] = (tenantId, queue, job, run) => {
    const occupant = addTo(occupants, tenantId, queue, job);
    const slot = inUse.take(tenantId);
    const ran = run(slot).then(async (started) => {
      if (!started) queue.refund().catch(onError);
      await complete(tenantId, queue, job);
      occupant.jobs.delete(job);
      if (occupant.jobs.size === 0) occupants.delete(tenantId);
      running.delete(ran);
      slot.end();
    });
    running.add(ran);
  };

  /** Resolves to how long there is nothing to do, unless nudged. */
  async function fillSlots(): Promise<number> {
    const free = slots - inUse.busy();
    if (free === 0) return IDLE_POLL_MS;
    const shared = free - keptSlots;
    const [offered, passOver] = shared > 0 ? [shared, inUse.overTheirShare()] : [free, [...occupants.keys()]];
    const { turns, nextInMs = IDLE_POLL_MS } = await ready.claim(Math.ceil(offered / turnSize), passOver);
    if (turns.length === 0) return Math.min(nextInMs, IDLE_POLL_MS);

    const quota = Math.min(Math.floor(offered / turns.length), shared > 0 ? shared : turnSize);
    const taken = await Promise.allSettled(
      turns.map(async (turn) => {
        const takeTurn =
          turnTakers.get(turn.tenantId) ??
          turnsAt(openQueue(kind, turn.tenantId), { ready, token, leaseMs, turnSize, admit, occupy });
        turnTakers.set(turn.tenantId, takeTurn);
        if (!(await takeTurn(turn, quota))) turnTakers.delete(turn.tenantId);
      }),
    );
    for (const result of taken) if (result.status === "rejected") throw result.reason;
    return 0;
  }

  async function dispatch(): Promise<void> {
    while (!stopping) {
      // Made before looking, so that a nudge during the look is not lost.
      const nudged = new Promise<void>((resolve) => {
        nudge = resolve;
      });
      const idleMs = await fillSlots().catch((error: unknown) => {
        onError(error);
        return RETRY_MS;
      });
      if (idleMs === 0) continue;
      const timer = setTimeout(nudge, idleMs);
      await nudged;
      clearTimeout(timer);
    }
  }

  const subscriber = subscriberBeside(redis);
  subscriber.on("message", () => nudge());
  subscriber.on("ready", () => subscriber.subscribe(wakeChannel(kind)).then(() => nudge(), onError));

  const upkeep = setInterval(() => {
    for (const { queue, jobs } of occupants.values()) queue.extendLocks([...jobs], token).catch(onError);
    // A subscription that has gone dead is only noticed when it is asked something.
    subscriber.ping().catch(onError);
  }, leaseMs / 4);

  const dispatching = dispatch();
  return {
    busySlots: inUse.busy,
    inOverflow: () => running.size - inUse.busy(),
    async stop() {
      stopping = true;
      nudge();
      await dispatching;
      await Promise.all(running);
      // Its answer comes after those for the last jobs that ended, which nothing else waits for.
      await redis.ping().catch(onError);
      clearInterval(upkeep);
      subscriber.disconnect();
    },
  };
}
