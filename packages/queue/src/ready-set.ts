import type { Kind } from "@penstock/contracts";
import { type Connection, script } from "./connection.ts";
import { readySetKeys, wakeChannel } from "./keys.ts";

// The tenants whose queue holds a job, scored by the time of their next turn.
// Every script's first keys are: turns (sorted set), versions (hash), clock (counter).

/** ARGV: tenant, channel. A new tenant enters at the front; a parked one becomes due. */
const WAKE = script<null>(`
redis.call('HSET', KEYS[2], ARGV[1], redis.call('INCR', KEYS[3]))
local turn = tonumber(redis.call('ZSCORE', KEYS[1], ARGV[1]))
if turn and turn <= now then return end
-- A tiny score is at the front, and still keeps newcomers in the order in which they came.
redis.call('ZADD', KEYS[1], turn and now or now / 1e6, ARGV[1])
redis.call('PUBLISH', ARGV[2], '')
`);

/**
 * ARGV: how many tenants, then tenants to pass over. Moves those taken to the back and removes nothing,
 * so a crash loses nothing. Replies with the wait for the next turn, then each tenant and its version.
 */
const CLAIM = script<[number, ...string[]]>(`
local wanted, passed = tonumber(ARGV[1]), {}
for i = 2, #ARGV do passed[ARGV[i]] = true end
local reply = { -1 }
local first = redis.call('ZRANGE', KEYS[1], 0, wanted + #ARGV - 2, 'WITHSCORES')
for i = 1, #first, 2 do
  local tenant, turn = first[i], tonumber(first[i + 1])
  if not passed[tenant] then
    if turn > now then reply[1] = math.ceil(turn - now) break end
    if #reply > 2 * wanted then break end
    redis.call('ZADD', KEYS[1], now, tenant)
    table.insert(reply, tenant)
    table.insert(reply, redis.call('HGET', KEYS[2], tenant) or '')
  end
end
return reply
`);

/**
 * KEYS 4 to 6: the queue's wait, active and delayed. ARGV: tenant, version, delay or -1 for none.
 * Does nothing if the tenant was woken since it was claimed, or that wake-up would be lost.
 * With jobs active it stays a second at most: their worker may be dead, and will then wake nobody.
 */
const PARK = script<number>(`
if (redis.call('HGET', KEYS[2], ARGV[1]) or '') ~= ARGV[2] then return 0 end
if redis.call('EXISTS', KEYS[4], KEYS[5], KEYS[6]) == 0 then
  redis.call('ZREM', KEYS[1], ARGV[1])
  redis.call('HDEL', KEYS[2], ARGV[1])
  return 1
end
local delay = tonumber(ARGV[3])
if delay < 0 or (delay > 1000 and redis.call('EXISTS', KEYS[5]) == 1) then delay = 1000 end
redis.call('ZADD', KEYS[1], now + delay, ARGV[1])
return 0
`);

export interface Turn {
  tenantId: string;
  version: string;
}

export interface ReadySet {
  wake(tenantId: string): Promise<void>;
  /** `nextInMs` is undefined when no other tenant is waiting. */
  claim(count: number, passOver: string[]): Promise<{ turns: Turn[]; nextInMs: number | undefined }>;
  /** True if the queue was empty, and the tenant has left the set. */
  park(turn: Turn, jobKeys: string[], delayMs: number | undefined): Promise<boolean>;
  has(tenantIds: string[]): Promise<boolean[]>;
}

export function readySet(redis: Connection, kind: Kind): ReadySet {
  const keys = readySetKeys(kind);
  return {
    async wake(tenantId) {
      await WAKE(redis, keys, [tenantId, wakeChannel(kind)]);
    },
    async claim(count, passOver) {
      const [nextInMs, ...flat] = await CLAIM(redis, keys, [count, ...passOver]);
      const turns = flat.flatMap((tenantId, index) =>
        index % 2 ? [] : { tenantId, version: flat[index + 1] ?? "" },
      );
      return { turns, nextInMs: nextInMs < 0 ? undefined : nextInMs };
    },
    async park({ tenantId, version }, jobKeys, delayMs) {
      return (await PARK(redis, [...keys, ...jobKeys], [tenantId, version, delayMs ?? -1])) === 1;
    },
    async has(tenantIds) {
      if (tenantIds.length === 0) return [];
      return (await redis.zmscore(keys[0], tenantIds)).map((score) => score !== null);
    },
  };
}
