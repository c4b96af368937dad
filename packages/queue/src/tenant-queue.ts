import type { Kind, QueueLimits } from "@penstock/contracts";
import { createRedisBackend, type JobJson, type RedisQueueBackend, type WorkerOptions } from "bullmq";
import { type Connection, script } from "./connection.ts";
import { PREFIX, queueName } from "./keys.ts";
import { rateWindow } from "./rate-window.ts";
import { SMALL_FRONT, SMALL_PRIORITY, TAKE } from "./take-script.ts";

/** How often a queue is searched for the jobs of dead workers. */
export const stallCheckMs = (leaseMs: number): number => Math.ceil(leaseMs / 5);

const PEEK = 128;
const JOBS_PER_DRAIN = 2000;
/** Nothing reads them, and BullMQ would keep a megabyte for each tenant. */
const KEPT_EVENTS = 10;

/** A job carries no more than it takes to decide whether its item may start. */
export interface Job {
  itemId: string;
  dispatch: number;
  /** Jobs of one lane wait for the same thing, such as a host or a provider. */
  lane: string;
  /** Estimated input tokens. */
  weight: number;
  /** How many workers have died while they ran this item. */
  losses: number;
  /** Whether its batch is small, and so goes ahead of the tenant's backlog. */
  small?: boolean;
}

/** A queue has two lines: the jobs of small batches, and those of large ones. */
export type Line = "small" | "large";

export const lineOf = (job: Job): Line => (job.small ? "small" : "large");

export interface NewJob {
  job: Job;
  /** For a retry. One that is already due goes to the front of its line. */
  delayMs: number | null;
}

/** Jobs that have lost workers may be refused when others of their lane are not, so they wait apart. */
export const laneOfJob = ({ lane, losses }: Job): string => (losses > 0 ? `${lane}~${losses}` : lane);

/** BullMQ ignores an id that it holds, so enqueuing twice is harmless. The lane is there to be peeked at. */
const idOf = (job: Job): string => `${job.itemId}.${job.dispatch}.${laneOfJob(job)}`;
const laneOfId = (jobId: string): string => jobId.slice(jobId.lastIndexOf(".") + 1);

/**
 * KEYS: meta, limiter. ARGV: version, concurrency, max, duration. Writes what BullMQ's setGlobalConcurrency and
 * setGlobalRateLimit do, but never over newer limits, and ends a window that was opened under another rate.
 */
const SET_LIMITS = script<null>(`
local current = redis.call('HMGET', KEYS[1], 'limitsVersion', 'max', 'duration')
if (tonumber(current[1]) or 0) >= tonumber(ARGV[1]) then return end
if current[2] ~= ARGV[3] or current[3] ~= ARGV[4] then redis.call('DEL', KEYS[2]) end
redis.call('HSET', KEYS[1], 'limitsVersion', ARGV[1], 'concurrency', ARGV[2], 'max', ARGV[3], 'duration', ARGV[4],
  'opts.maxLenEvents', ${KEPT_EVENTS})
`);

/** KEYS: limiter. A job that started nothing does not count against the tenant's rate. */
const REFUND = script<null>(`
if (tonumber(redis.call('GET', KEYS[1])) or 0) > 0 then redis.call('DECR', KEYS[1]) end
`);

/**
 * KEYS: wait, delayed, prioritized, pc. ARGV: the prefix of jobs' keys, how many to take from each. Replies with how many are left.
 * BullMQ's own drain does a whole queue in one script, during which Redis serves nobody.
 */
const DRAIN_PAGE = script<number>(`
for _, id in ipairs(redis.call('LPOP', KEYS[1], ARGV[2]) or {}) do redis.call('DEL', ARGV[1] .. id) end
for set = 2, 3 do
  local popped = redis.call('ZPOPMIN', KEYS[set], ARGV[2])
  for i = 1, #popped, 2 do redis.call('DEL', ARGV[1] .. popped[i]) end
end
if redis.call('EXISTS', KEYS[3]) == 0 then redis.call('DEL', KEYS[4]) end
return redis.call('LLEN', KEYS[1]) + redis.call('ZCARD', KEYS[2]) + redis.call('ZCARD', KEYS[3])
`);

/**
 * KEYS: active, stalled, events. ARGV: the prefix of jobs' keys, the token, then the jobs' ids.
 * BullMQ's moveToCompleted takes one job, and spends most of its time on parents and results, which ours do not have.
 * With this script in its place, 10,000 short documents take 7% less time and CPU (`pnpm bench --beside`, 7 runs).
 */
const COMPLETE = script<null>(`
for i = 3, #ARGV do
  local job = ARGV[1] .. ARGV[i]
  if redis.call('GET', job .. ':lock') == ARGV[2] then
    redis.call('LREM', KEYS[1], -1, ARGV[i])
    redis.call('SREM', KEYS[2], ARGV[i])
    redis.call('DEL', job, job .. ':lock')
  end
end
redis.call('XTRIM', KEYS[3], 'MAXLEN', '~', ${KEPT_EVENTS})
`);

/** The lines give a job each in turn, beginning with `first`. The line `skip` gives none. */
interface Wanted {
  count: number;
  first: Line;
  skip?: Line;
}

interface Taken {
  jobs: Job[];
  /** Zero if there were as many as wanted. Otherwise how long there will be no more, if that is known. */
  waitMs: number | undefined;
}

export interface TenantQueue {
  setLimits(limits: QueueLimits, version: number): Promise<void>;
  add(jobs: NewJob[]): Promise<void>;
  /** Removes every job that is not active. */
  drain(): Promise<void>;
  take(token: string, wanted: Wanted): Promise<Taken>;
  /** Removes the jobs whose lock `token` still holds. */
  complete(jobs: Job[], token: string): Promise<void>;
  /** To the front, as if it had not been taken. */
  putBack(job: Job, token: string): Promise<void>;
  /** Gives the tenant back the share of its rate that one job has used. */
  refund(): Promise<void>;
  /** Moves some jobs of open lanes to the front of each line, and gives the lines in which it found any. */
  advance(isOpen: (lane: string) => boolean, count: number): Promise<Line[]>;
  extendLocks(jobs: Job[], token: string): Promise<void>;
  /** Returns the jobs of dead workers to the queue. The first call marks them; one `stallCheckMs` later moves them. */
  recoverStalled(): Promise<void>;
}

function toJobJson({ job, delayMs }: NewJob, kind: Kind): JobJson {
  const timing = delayMs === null ? {} : delayMs > 0 ? { delay: delayMs } : { lifo: true };
  return {
    id: idOf(job),
    name: kind,
    data: JSON.stringify(job),
    opts: job.small ? { ...timing, priority: SMALL_PRIORITY } : timing,
    timestamp: Date.now(),
    delay: timing.delay,
    progress: 0,
    attemptsMade: 0,
    attemptsStarted: 0,
    stalledCounter: 0,
    failedReason: "",
    returnvalue: "",
  };
}

/** The ids at the front of a line, in a random stretch and at its back. `read` counts from the front. */
async function peek(length: Promise<number>, read: (from: number) => Promise<string[]>): Promise<string[]> {
  const [jobs, front] = await Promise.all([length, read(0)]);
  const beyond = jobs - PEEK;
  const further = beyond > 0 ? await Promise.all([Math.ceil(Math.random() * beyond), beyond].map(read)) : [];
  return [...new Set([front, ...further].flat())];
}

function tenantQueue(
  redis: Connection,
  kind: Kind,
  backend: RedisQueueBackend,
  leaseMs: number,
): TenantQueue {
  const key = (name: string): string => backend.toKey(name);
  const [large, small] = [key("wait"), key("prioritized")];
  const takeKeys = [large, small, ...["pc", "active", "delayed", "limiter", "meta"].map(key)];

  async function refund(): Promise<void> {
    await REFUND(redis, [key("limiter")], []);
  }

  async function rescoreSmall(ids: string[], score: number): Promise<void> {
    if (ids.length > 0) await redis.zadd(small, "XX", ...ids.flatMap((id) => [score, id]));
  }

  return {
    async setLimits({ perSecond, concurrency }, version) {
      const { max, durationMs } = rateWindow(perSecond);
      await SET_LIMITS(redis, [key("meta"), key("limiter")], [version, concurrency, max, durationMs]);
    },
    async add(jobs) {
      if (jobs.length > 0)
        await backend.addJobs(jobs.map((each) => ({ job: toJobJson(each, kind), jobId: idOf(each.job) })));
      // BullMQ ignores `lifo` for a job that has a priority.
      const due = jobs.filter(({ job, delayMs }) => job.small && delayMs !== null && delayMs <= 0);
      await rescoreSmall(
        due.map(({ job }) => idOf(job)),
        SMALL_FRONT,
      );
    },
    async drain() {
      while (
        (await DRAIN_PAGE(redis, [large, key("delayed"), small, key("pc")], [key(""), JOBS_PER_DRAIN])) > 0
      );
    },
    async take(token, wanted) {
      const ask = { prefix: key(""), token, leaseMs, time: Date.now(), ...wanted };
      const [waitMs, ...taken] = await TAKE(redis, takeKeys, [JSON.stringify(ask)]);
      return { jobs: taken.map((data) => JSON.parse(data) as Job), waitMs: waitMs < 0 ? undefined : waitMs };
    },
    async complete(jobs, token) {
      await COMPLETE(redis, ["active", "stalled", "events"].map(key), [key(""), token, ...jobs.map(idOf)]);
    },
    async putBack(job, token) {
      await Promise.all([backend.moveJobFromActiveToWait(idOf(job), token), refund()]);
    },
    refund,
    async advance(isOpen, count) {
      const pick = (ids: string[]): string[] => ids.filter((id) => isOpen(laneOfId(id))).slice(0, count);
      const [ofSmall, ofLarge] = await Promise.all([
        peek(redis.zcard(small), (from) => redis.zrange(small, `${from}`, `${from + PEEK - 1}`)).then(pick),
        // The front of this line is the end of the list.
        peek(redis.llen(large), async (from) =>
          (await redis.lrange(large, -from - PEEK, -from - 1)).reverse(),
        ).then(pick),
      ]);
      // Another worker may have finished one meanwhile.
      await Promise.allSettled([
        rescoreSmall(ofSmall, SMALL_FRONT - 1),
        ...ofLarge.toReversed().map((id) => backend.changePriority(id, 0, true)),
      ]);
      const found = { small: ofSmall, large: ofLarge };
      return (["small", "large"] as const).filter((line) => found[line].length > 0);
    },
    async extendLocks(jobs, token) {
      await backend.extendLocks(
        jobs.map(idOf),
        jobs.map(() => token),
        leaseMs,
      );
    },
    async recoverStalled() {
      await backend.moveStalledJobsToWait();
    },
  };
}

export type OpenQueue = (kind: Kind, tenantId: string) => TenantQueue;

/** A stock BullMQ Worker opens connections of its own for each queue. These handles all share one. */
export function tenantQueues(redis: Connection, leaseMs: number): OpenQueue {
  const options: WorkerOptions = {
    connection: redis,
    prefix: PREFIX,
    lockDuration: leaseMs,
    stalledInterval: stallCheckMs(leaseMs),
    // Postgres counts an item's failures; BullMQ must never give up on a job.
    maxStalledCount: 2 ** 31 - 1,
    // Otherwise BullMQ waits for Redis without a deadline, and is broken for good if its first command fails.
    skipWaitingForReady: true,
    skipVersionCheck: true,
  };
  const root = createRedisBackend("root", options) as RedisQueueBackend;
  root.on("error", () => {});
  return (kind, tenantId) =>
    tenantQueue(redis, kind, root.forQueue(queueName(kind, tenantId)) as RedisQueueBackend, leaseMs);
}
