import type { Kind } from "@penstock/contracts";
import { type Connection, script } from "./connection.ts";
import { queueKeyStem, readySetKeys, wakeChannel } from "./keys.ts";

// The tenants whose queue holds a job, scored by the time of their next turn.
// Every script's keys are: turns (sorted set), versions (hash), clock (counter).
// Its first arguments are the stem of the queues' keys and the channel on which workers are woken.

/** Well past the longest delay of a retry, which is a day. */
const LONGEST_PARK_MS = 7 * 86_400_000;

const SHARED = `
local function queueKey(tenant, name) return ARGV[1] .. tenant .. ':' .. name end

-- A new tenant enters at the front; a parked one becomes due.
local function wake(tenant)
  redis.call('HSET', KEYS[2], tenant, redis.call('INCR', KEYS[3]))
  local turn = tonumber(redis.call('ZSCORE', KEYS[1], tenant))
  if turn and turn <= now then return end
  -- A tiny score is at the front, and still keeps newcomers in the order in which they came.
  redis.call('ZADD', KEYS[1], turn and now or now / 1e6, tenant)
  redis.call('PUBLISH', ARGV[2], '')
end

local function leaveIfEmpty(tenant)
  -- Release 0.1.0 runs the jobs in 'prioritized', but does not look there before it drops a tenant. So while there
  -- are any, 'delayed' holds an entry that never falls due.
  local delayed = queueKey(tenant, 'delayed')
  if redis.call('EXISTS', queueKey(tenant, 'prioritized')) == 1 then
    if not redis.call('ZSCORE', delayed, 'never') then redis.call('ZADD', delayed, 2 ^ 54, 'never') end
    return false
  end
  redis.call('ZREM', delayed, 'never')
  if redis.call('EXISTS', queueKey(tenant, 'wait'), queueKey(tenant, 'active'), delayed) > 0 then return false end
  redis.call('ZREM', KEYS[1], tenant)
  redis.call('HDEL', KEYS[2], tenant)
  return true
end
`;

/** ARGV 3 on: tenants. Wakes those that have jobs, and replies with the others, which have left the set. */
const WAKE = script<string[]>(`${SHARED}
local left = {}
for i = 3, #ARGV do
  if leaveIfEmpty(ARGV[i]) then table.insert(left, ARGV[i]) else wake(ARGV[i]) end
end
return left
`);

/**
 * ARGV 3 on: how many tenants, then tenants to pass over. Moves those taken to the back and removes nothing,
 * so a crash loses nothing. Replies with the wait for the next turn, then each turn.
 */
const CLAIM = script<[number, ...[tenantId: string, version: string, waiting: number][]]>(`${SHARED}
local wanted, passed = tonumber(ARGV[3]), {}
for i = 4, #ARGV do passed[ARGV[i]] = true end
local reply = { -1 }
local first = redis.call('ZRANGE', KEYS[1], 0, wanted + #ARGV - 4, 'WITHSCORES')
for i = 1, #first, 2 do
  local tenant, turn = first[i], tonumber(first[i + 1])
  if not passed[tenant] then
    if turn > now then reply[1] = math.ceil(turn - now) break end
    if #reply > wanted then break end
    redis.call('ZADD', KEYS[1], now, tenant)
    local waiting = redis.call('LLEN', queueKey(tenant, 'wait')) + redis.call('ZCARD', queueKey(tenant, 'prioritized'))
    table.insert(reply, { tenant, redis.call('HGET', KEYS[2], tenant) or '', waiting })
  end
end
return reply
`);

/**
 * ARGV 3 on: tenant, version, delay or -1 for none.
 * Does nothing if the tenant was woken since it was claimed, or that wake-up would be lost.
 * With jobs active it stays a second at most: their worker may be dead, and will then wake nobody.
 * With jobs waiting, which another worker may have put back since, only its rate can keep it for longer.
 */
const PARK = script<number>(`${SHARED}
local tenant, delay = ARGV[3], tonumber(ARGV[5])
if leaveIfEmpty(tenant) then return 1 end
if (redis.call('HGET', KEYS[2], tenant) or '') ~= ARGV[4] then return 0 end
if delay < 0 or (delay > 1000 and redis.call('EXISTS', queueKey(tenant, 'active')) == 1) then delay = 1000 end
if delay > 1000 and redis.call('EXISTS', queueKey(tenant, 'wait'), queueKey(tenant, 'prioritized')) > 0 then
  delay = math.min(delay, math.max(1000, redis.call('PTTL', queueKey(tenant, 'limiter'))))
end
redis.call('ZADD', KEYS[1], now + delay, tenant)
return 0
`);

export interface Turn {
  tenantId: string;
  version: string;
  /** Jobs in its queue, without those that are active or delayed. */
  waiting: number;
}

export interface ReadySet {
  /** Gives those whose queue was empty, and that have left the set instead. */
  wake(...tenantIds: string[]): Promise<string[]>;
  /** `nextInMs` is undefined when no other tenant is waiting. */
  claim(count: number, passOver: string[]): Promise<{ turns: Turn[]; nextInMs: number | undefined }>;
  /** True if the queue was empty, and the tenant has left the set. */
  park(turn: Turn, delayMs: number | undefined): Promise<boolean>;
  has(tenantIds: string[]): Promise<boolean[]>;
}

export function readySet(redis: Connection, kind: Kind): ReadySet {
  const keys = readySetKeys(kind);
  const names = [queueKeyStem(kind), wakeChannel(kind)];
  return {
    wake: (...tenantIds) => WAKE(redis, keys, [...names, ...tenantIds]),
    async claim(count, passOver) {
      const [nextInMs, ...claimed] = await CLAIM(redis, keys, [...names, count, ...passOver]);
      const turns = claimed.map(([tenantId, version, waiting]) => ({ tenantId, version, waiting }));
      return { turns, nextInMs: nextInMs < 0 ? undefined : nextInMs };
    },
    async park({ tenantId, version }, delayMs) {
      return (await PARK(redis, keys, [...names, tenantId, version, delayMs ?? -1])) === 1;
    },
    async has(tenantIds) {
      if (tenantIds.length === 0) return [];
      // A worker of release 0.1.0 can park a tenant until the entry that never falls due. Such a tenant is lost too.
      const scores = await redis.zmscore(keys[0], tenantIds);
      return scores.map((score) => score !== null && Number(score) < Date.now() + LONGEST_PARK_MS);
    },
  };
}
