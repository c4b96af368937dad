import { createHash } from "node:crypto";
import { isIP } from "node:net";
import { Redis } from "ioredis";

export type Connection = Redis;

/** A command fails at once while Redis is away, and after this long if Redis stops answering. */
const SILENCE_MS = 5000;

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

export function connect(url: string): Connection {
  const { protocol, hostname } = new URL(url);
  const isNamed = !hostname.startsWith("[") && !isIP(hostname);
  const redis = new GatheringRedis(url, {
    // Hosted servers pick the database by this name, which ioredis does not send.
    ...(protocol === "rediss:" && isNamed && { tls: { servername: hostname } }),
    enableOfflineQueue: false,
    maxRetriesPerRequest: 0,
    autoResendUnfulfilledCommands: false,
    socketTimeout: SILENCE_MS,
    connectTimeout: SILENCE_MS,
    retryStrategy: (tries) => Math.min(tries * 50, 1000),
  });
  // Each command that fails is handled where it was sent.
  return redis.on("error", () => {});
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
