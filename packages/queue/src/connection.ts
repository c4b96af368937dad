import { createHash } from "node:crypto";
import { Redis, type RedisOptions } from "ioredis";
import { readAddress } from "./address.ts";

export type Connection = Redis;

/** A command fails at once while Redis is away, and after this long if Redis stops answering. */
const SILENCE_MS = 5000;
/** The next Sentinel is asked after this long. */
const SENTINEL_SILENCE_MS = 2000;

/** Commands that are given together leave in one packet. ioredis' auto-pipelining copies every script for each. */
class GatheringRedis extends Redis {
  override sendCommand(...args: Parameters<Redis["sendCommand"]>): unknown {
    const { stream } = this;
    if (stream?.writableCorked === 0) {
      stream.cork();
      process.nextTick(() => stream.uncork());
    }
    return super.sendCommand(...args);
  }
}

const pauseBeforeRetry = (tries: number): number => Math.min(tries * 50, 1000);

const BEHAVIOUR = {
  enableOfflineQueue: false,
  maxRetriesPerRequest: 0,
  autoResendUnfulfilledCommands: false,
  socketTimeout: SILENCE_MS,
  connectTimeout: SILENCE_MS,
  retryStrategy: pauseBeforeRetry,
  // The server has become a replica, and a new connection finds the primary. In an error from a script, Redis 6
  // puts the word in the middle.
  reconnectOnError: (error) => /\b(READONLY|MASTERDOWN)\b/.test(error.message),
  // Sentinels announce a failover seconds before they demote the old primary, which takes writes until then.
  failoverDetector: true,
  sentinelCommandTimeout: SENTINEL_SILENCE_MS,
  sentinelRetryStrategy: pauseBeforeRetry,
  sentinelReconnectStrategy: pauseBeforeRetry,
} satisfies RedisOptions;

export function connect(redisUrl: string): Connection {
  const address = readAddress(redisUrl);
  const options = { ...address.options, ...BEHAVIOUR };
  const redis = address.url ? new GatheringRedis(address.url, options) : new GatheringRedis(options);
  // Each command that fails is handled where it was sent.
  return redis.on("error", () => {});
}

/** A second connection, for subscribing. It writes nothing and so would never notice a failover: it moves when `redis` does. */
export function subscriberBeside(redis: Connection): Connection {
  const subscriber = redis.duplicate({ autoResubscribe: false }).on("error", () => {});
  let hasConnected = redis.status === "ready";
  const follow = (): void => {
    if (hasConnected && subscriber.status === "ready") subscriber.disconnect(true);
    hasConnected = true;
  };
  redis.on("ready", follow);
  return subscriber.once("end", () => redis.off("ready", follow));
}

/** Milliseconds by Redis' clock, which is the same for every process. */
const NOW = `
local time = redis.call('TIME')
local now = time[1] * 1000 + time[2] / 1000
`;

type Script<Reply> = (redis: Connection, keys: string[], args: (string | number)[]) => Promise<Reply>;

/** A Lua script, which runs atomically and finds the time in `now`. */
export function script<Reply>(body: string): Script<Reply> {
  const lua = NOW + body;
  const name = `penstock${createHash("sha1").update(lua).digest("hex")}`;
  return (redis, keys, args) => {
    if (!(name in redis)) redis.defineCommand(name, { lua });
    const command = Reflect.get(redis, name) as (...args: (string | number)[]) => Promise<Reply>;
    return command.call(redis, keys.length, ...keys, ...args);
  };
}
