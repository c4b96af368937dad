import type { Kind, QueueLimits } from "@penstock/contracts";
import { createRedisBackend, type JobJson, type RedisQueueBackend, type WorkerOptions } from "bullmq";
import { type Connection, script } from "./connection.ts";
import { PREFIX, queueName } from "./keys.ts";
import { rateWindow } from "./rate-window.ts";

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
}

export interface NewJob {
  job: Job;
  /** For a retry. One that is already due goes to the front of the queue. */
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

/** KEYS: limiter. A job that was put back did not start, so it does not count against the tenant's rate. */
const REFUND = script<null>(`
if (tonumber(redis.call('GET', KEYS[1])) or 0) > 0 then redis.call('DECR', KEYS[1]) end
`);

/**
 * KEYS: wait, delayed. ARGV: the prefix of jobs' keys, how many to take from each. Replies with how many are left.
 * BullMQ's own drain does a whole queue in one script, during which Redis serves nobody.
 */
const DRAIN_PAGE = script<number>(`
for _, id in ipairs(redis.call('LPOP', KEYS[1], ARGV[2]) or {}) do redis.call('DEL', ARGV[1] .. id) end
local delayed = redis.call('ZPOPMIN', KEYS[2], ARGV[2])
for i = 1, #delayed, 2 do redis.call('DEL', ARGV[1] .. delayed[i]) end
return redis.call('LLEN', KEYS[1]) + redis.call('ZCARD', KEYS[2])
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

/** A job, or else how long there will be none, if that is known. */
type Taken = { job: Job } | { job?: undefined; waitMs: number | undefined };

export interface TenantQueue {
  setLimits(limits: QueueLimits, version: number): Promise<void>;
  add(jobs: NewJob[]): Promise<void>;
  /** Removes every job that is not active. */
  drain(): Promise<void>;
  take(token: string): Promise<Taken>;
  /** Removes the jobs whose lock `token` still holds. */
  complete(jobs: Job[], token: string): Promise<void>;
  /** To the front, as if it had not been taken. */
  putBack(job: Job, token: string): Promise<void>;
  /** Looks at the front, the back and a random stretch for jobs of open lanes, and moves some to the front. */
  advance(isOpen: (lane: string) => boolean, count: number): Promise<boolean>;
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
    opts: timing,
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

function tenantQueue(
  redis: Connection,
  kind: Kind,
  backend: RedisQueueBackend,
  leaseMs: number,
): TenantQueue {
  const key = (name: string): string => backend.toKey(name);
  return {
    async setLimits({ perSecond, concurrency }, version) {
      const { max, durationMs } = rateWindow(perSecond);
      await SET_LIMITS(redis, [key("meta"), key("limiter")], [version, concurrency, max, durationMs]);
    },
    async add(jobs) {
      if (jobs.length > 0)
        await backend.addJobs(jobs.map((each) => ({ job: toJobJson(each, kind), jobId: idOf(each.job) })));
    },
    async drain() {
      while ((await DRAIN_PAGE(redis, [key("wait"), key("delayed")], [key(""), JOBS_PER_DRAIN])) > 0);
    },
    async take(token) {
      const [taken, , rateLimitMs, nextDelayedAt] = (await backend.moveToActive(token)) as [
        JobJson | null,
        string,
        number,
        number,
      ];
      if (taken) return { job: JSON.parse(taken.data) as Job };
      return { waitMs: rateLimitMs || (nextDelayedAt ? Math.max(1, nextDelayedAt - Date.now()) : undefined) };
    },
    async complete(jobs, token) {
      await COMPLETE(redis, ["active", "stalled", "events"].map(key), [key(""), token, ...jobs.map(idOf)]);
    },
    async putBack(job, token) {
      await Promise.all([
        backend.moveJobFromActiveToWait(idOf(job), token),
        REFUND(redis, [key("limiter")], []),
      ]);
    },
    async advance(isOpen, count) {
      // The front of the queue is the end of the list.
      const wait = key("wait");
      const [length, front] = await Promise.all([redis.llen(wait), redis.lrange(wait, -PEEK, -1)]);
      const stretches = length > PEEK ? [Math.floor(Math.random() * (length - PEEK)), 0] : [];
      const further = await Promise.all(
        stretches.map((start) => redis.lrange(wait, start, start + PEEK - 1)),
      );
      const seen = new Set([front, ...further].flatMap((ids) => ids.reverse()));
      const open = [...seen].filter((id) => isOpen(laneOfId(id))).slice(0, count);
      // Another worker may have finished one meanwhile.
      await Promise.allSettled(open.reverse().map((id) => backend.changePriority(id, 0, true)));
      return open.length > 0;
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
