import { isIP } from "node:net";
import type { RedisOptions } from "ioredis";

/** Its message says what is wrong, and quotes nothing of the URL, which holds passwords. */
export class InvalidRedisUrl extends Error {}

type Address = Omit<RedisOptions, "replyMapping">;

const SENTINEL_PORT = 26379;
const SENTINEL_URL = /^(rediss?)\+sentinel:\/\/([^/?#]*@)?([^/?#@]+)\/([^/?#]+)(?:\/(\d+))?(?:\?([^#]*))?$/;
const SENTINEL_PARAMETERS = ["sentinelUsername", "sentinelPassword"];
const SENTINEL_EXAMPLE = "redis+sentinel://:password@host-1:26379,host-2:26379/primary-name";

function parse(url: string): { host: string; port: number; username: string; password: string } {
  try {
    const { hostname, port, username, password } = new URL(url);
    return {
      host: hostname.replace(/^\[|\]$/g, ""),
      port: Number(port),
      username: decodeURIComponent(username),
      password: decodeURIComponent(password),
    };
  } catch {
    throw new InvalidRedisUrl("has a bad host or port, or a password that is not percent-encoded");
  }
}

function throughSentinels(url: string): Address {
  const [, scheme, login = "", hosts, name, db = "0", query = ""] = SENTINEL_URL.exec(url) ?? [];
  if (!hosts || hosts.split(",").includes(""))
    throw new InvalidRedisUrl(`must look like ${SENTINEL_EXAMPLE}`);
  // A plus in a password is a plus, though a form would read it as a space.
  const parameters = new URLSearchParams(query.replaceAll("+", "%2B"));
  if ([...parameters.keys()].some((key) => !SENTINEL_PARAMETERS.includes(key)))
    throw new InvalidRedisUrl(`takes no parameters but ${SENTINEL_PARAMETERS.join(" and ")}`);
  const { username, password } = parse(`redis://${login}primary`);
  return {
    ...Object.fromEntries(parameters),
    sentinels: hosts
      .split(",")
      .map((address) => parse(`redis://${address}`))
      .map(({ host, port }) => ({ host, port: port || SENTINEL_PORT })),
    name,
    db: Number(db),
    username,
    password,
    ...(scheme === "rediss" && { tls: {}, sentinelTLS: {}, enableTLSForSentinelMode: true }),
  };
}

/** Where Redis is, as ioredis takes it: a URL if it can read this one, and the options that it cannot get from it. */
export function readAddress(url: string): { url?: string; options: Address } {
  if (/^rediss?\+sentinel:/.test(url)) return { options: throughSentinels(url) };
  const { host } = parse(url);
  // Hosted servers pick the database by this name, which ioredis does not send.
  return { url, options: url.startsWith("rediss:") && !isIP(host) ? { tls: { servername: host } } : {} };
}
