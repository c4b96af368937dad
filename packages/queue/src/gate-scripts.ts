import { script } from "./connection.ts";

// KEYS of both: state (JSON), permits (by expiry), line (tenants by arrival), deadlines (when each loses its place).
// ARGV[1] of both is JSON. A meter is a bucket that refills evenly and may go into debt, so any cost can pass.

const GATE = `
local ask = cjson.decode(ARGV[1])
local gate = cjson.decode(redis.call('GET', KEYS[1]) or '{"meters":{}}')

-- Per millisecond, a little under the limit: our clock and the provider's differ.
local function rateOf(name, meter)
  return 0.99 * math.min(ask.perMinute[name] or math.huge, meter.stated or math.huge) / 60000
end
local function meterOf(name)
  gate.meters[name] = gate.meters[name] or { level = 0, granted = 0 }
  return gate.meters[name]
end

-- A quarter of a second may be saved up: providers enforce a minute's limit over much shorter spans.
for name, meter in pairs(gate.meters) do
  local rate = rateOf(name, meter)
  if rate < math.huge then
    meter.level = math.min(250 * rate, meter.level + (now - gate.at) * rate)
  else
    meter.level = 0
  end
end
gate.at = now

local function save()
  local keep = math.ceil(math.max((gate.closedUntil or 0) - now, 0) + 3600000)
  redis.call('SET', KEYS[1], cjson.encode(gate), 'PX', keep)
end
`;

/**
 * ask: tenant, permit, leaseMs, concurrency?, learns, perMinute, costs. Replies with JSON: { waitMs }, or
 * { at, granted, unlimited } for a permit. A tenant passes only if there is also enough for each tenant ahead of it in line.
 */
export const ACQUIRE = script<string>(`${GATE}
redis.call('ZREMRANGEBYSCORE', KEYS[2], '-inf', now)
for _, absent in ipairs(redis.call('ZRANGEBYSCORE', KEYS[4], '-inf', now)) do
  redis.call('ZREM', KEYS[3], absent)
  redis.call('ZREM', KEYS[4], absent)
end
local ahead = redis.call('ZRANK', KEYS[3], ask.tenant) or redis.call('ZCARD', KEYS[3])

local wait = math.max((gate.closedUntil or 0) - now, (gate.feelingUntil or 0) - now, 0)
for name, cost in pairs(ask.costs) do
  local meter = meterOf(name)
  wait = math.max(wait, (ahead * (meter.usual or cost) - meter.level) / rateOf(name, meter))
end
if wait == 0 and ask.concurrency and redis.call('ZCARD', KEYS[2]) + ahead >= ask.concurrency then wait = 1000 end

if wait > 0 then
  redis.call('ZADD', KEYS[3], 'NX', now, ask.tenant)
  redis.call('ZADD', KEYS[4], now + wait + 1000, ask.tenant)
  for i = 3, 4 do redis.call('PEXPIRE', KEYS[i], math.ceil(wait + 3600000)) end
  return cjson.encode({ waitMs = math.ceil(wait) })
end

local granted, unlimited = {}, gate.answered and not ask.concurrency
for name, cost in pairs(ask.costs) do
  local meter = gate.meters[name]
  meter.level = meter.level - cost
  meter.granted = meter.granted + cost
  meter.usual = 0.9 * (meter.usual or cost) + 0.1 * cost
  granted[name] = meter.granted
  unlimited = unlimited and rateOf(name, meter) == math.huge
end
-- Until a first answer has told the limits, send only a few requests a second.
if ask.learns and not gate.answered then gate.feelingUntil = now + 250 end
redis.call('ZREM', KEYS[3], ask.tenant)
redis.call('ZREM', KEYS[4], ask.tenant)
redis.call('ZADD', KEYS[2], now + ask.leaseMs, ask.permit)
redis.call('PEXPIRE', KEYS[2], 3600000)
if ask.learns then save() end
return cjson.encode({ at = now, granted = granted, unlimited = unlimited })
`);

/**
 * ask: permit, concurrency?, learns, perMinute, costs, grant (ACQUIRE's reply), used?, readings, closeMs?.
 * Replies with the tenant at the head of the line if it may now be able to pass.
 */
export const RELEASE = script<string[]>(`${GATE}
redis.call('ZREM', KEYS[2], ask.permit)
local opened = ask.concurrency or gate.feelingUntil or not ask.used
gate.feelingUntil = nil
gate.answered = gate.answered or ask.used ~= nil

if ask.closeMs then gate.closedUntil = math.max(gate.closedUntil or 0, now + ask.closeMs) end
for name, cost in pairs(ask.costs) do
  local meter = meterOf(name)
  local reading = ask.readings[name]
  local unused = cost - (ask.used and (ask.used[name] or cost) or 0)
  meter.level = meter.level + unused
  meter.granted = meter.granted - unused
  if reading and reading.limit > 0 then
    if not meter.stated then meter.level = math.max(meter.level, -cost) end
    meter.stated = reading.limit
    local rate = rateOf(name, meter)
    -- What the provider has left by now: the reading, less what was granted since, plus what has refilled.
    local since = meter.granted + unused - (ask.grant.granted[name] or 0)
    local left = reading.remaining - since + (now - ask.grant.at) * rate
    meter.level = math.min(meter.level, left - 1.5 * (meter.usual or cost))
    -- A bucket that refills evenly and is nearly full is kept so, however the provider counts a call.
    local shortMs = (reading.limit - reading.remaining) / rate
    if shortMs < 2000 and (reading.resetMs or math.huge) < shortMs + 1100 then
      meter.level = math.min(meter.level, left - reading.limit + 600 * rate)
    end
  end
  -- The other side's bucket is empty. Going on at its rate would keep it so, and every jitter would be refused.
  if ask.closeMs then meter.level = math.min(meter.level, -500 * math.min(rateOf(name, meter), 1e9)) end
end
if ask.learns or ask.closeMs then save() end
return opened and redis.call('ZRANGE', KEYS[3], 0, 0) or {}
`);
