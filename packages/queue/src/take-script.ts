import { script } from "./connection.ts";

/** BullMQ keeps jobs that have a priority in a sorted set, apart from the others. Those of small batches have this one. */
export const SMALL_PRIORITY = 1;

/** The score at which BullMQ puts such a job back. Equal scores sort by id, and so by the age of the item. */
export const SMALL_FRONT: number = SMALL_PRIORITY * 2 ** 32;

/**
 * Takes jobs from a queue's two lines in turn, under its one rate and concurrency. It leaves them as BullMQ's
 * moveToActive does, which cannot be used because it empties one line before it looks at the other.
 *
 * KEYS: wait (the large line), prioritized (the small line), pc (its counter), active, delayed, limiter, meta.
 * ARGV[1] is JSON: prefix (of jobs' keys), token, leaseMs, time (by the clock that delays jobs), count, first, skip?.
 * Replies with how long there will be no further job, or -1 if that is not known, and then each job's data.
 */
export const TAKE = script<[waitMs: number, ...jobs: string[]]>(`
local large, small, counter, active, delayed, limiter, meta = unpack(KEYS)
local ask = cjson.decode(ARGV[1])
local function isSmall(id) return redis.call('HGET', ask.prefix .. id, 'priority') == '${SMALL_PRIORITY}' end

-- BullMQ scores a delayed job by its time, multiplied by 4096.
for _, id in ipairs(redis.call('ZRANGEBYSCORE', delayed, 0, (ask.time + 1) * 4096 - 1, 'LIMIT', 0, 1000)) do
  redis.call('ZREM', delayed, id)
  if isSmall(id) then redis.call('ZADD', small, ${SMALL_FRONT}, id) else redis.call('LPUSH', large, id) end
end

local limits = redis.call('HMGET', meta, 'concurrency', 'max', 'duration', 'paused')
local concurrency = limits[4] and 0 or tonumber(limits[1]) or math.huge
local rateLeft = (tonumber(limits[2]) or math.huge) - (tonumber(redis.call('GET', limiter)) or 0)
local running = redis.call('LLEN', active)
local count = math.min(ask.count, rateLeft, concurrency - running)

-- While large batches wait, small ones run in at most half of the concurrency.
local smallWaiting = redis.call('ZCARD', small)
local smallLeft = ask.skip == 'small' and 0 or smallWaiting
local half = math.max(1, math.floor(concurrency / 2))
if count > 0 and smallLeft > 0 and running + count > half and redis.call('EXISTS', large) == 1 then
  for _, id in ipairs(redis.call('LRANGE', active, 0, -1)) do
    if isSmall(id) then half = half - 1 end
  end
  smallLeft = math.min(smallLeft, half)
end

local reply, smallIsNext = { -1 }, ask.first == 'small'
local function takeSmall()
  if smallLeft <= 0 then return nil end
  local id = redis.call('ZPOPMIN', small)[1]
  redis.call('LPUSH', active, id)
  smallLeft, smallWaiting, smallIsNext = smallLeft - 1, smallWaiting - 1, false
  if smallWaiting == 0 then redis.call('DEL', counter) end
  return id
end
local function takeLarge()
  smallIsNext = true
  return ask.skip ~= 'large' and redis.call('RPOPLPUSH', large, active)
end

local taken = 0
while taken < count do
  local id = smallIsNext and takeSmall() or takeLarge() or takeSmall()
  if not id then break end
  local data = redis.call('HGET', ask.prefix .. id, 'data')
  if data then
    redis.call('SET', ask.prefix .. id .. ':lock', ask.token, 'PX', ask.leaseMs)
    table.insert(reply, data)
    taken = taken + 1
  else
    redis.call('LREM', active, 1, id)
  end
end
-- A window of the rate opens with its first job.
if taken > 0 and limits[2] and redis.call('INCRBY', limiter, taken) == taken then
  redis.call('PEXPIRE', limiter, limits[3])
end

if taken == ask.count then
  reply[1] = 0
elseif taken >= rateLeft then
  reply[1] = math.max(1, redis.call('PTTL', limiter))
elseif taken < count then
  local soonest = redis.call('ZRANGE', delayed, 0, 0, 'WITHSCORES')[2]
  if soonest then reply[1] = math.max(1, math.floor(soonest / 4096) - ask.time) end
end
return reply
`);
