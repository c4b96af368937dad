import dns from "node:dns/promises";
import { readFileSync } from "node:fs";
import { isIP } from "node:net";
import { setTimeout } from "node:timers/promises";

/** How long to wait for one family once the other has answered. IPv4 gets longer: many machines have only that. */
const LATE_IPV4_MS = 3000;
const LATE_IPV6_MS = 50;
/** Errors that DNS gives without delay. After these, the system's resolver will not hang either. */
const PROMPT_DENIALS = new Set<unknown>([dns.NOTFOUND, dns.NODATA, dns.CONNREFUSED, dns.BADNAME]);

let hostsFile: string[][] | undefined;

export class UnresolvedNameError extends Error {}

/**
 * The system's resolver blocks a pool thread for as long as a name server stays silent, and all other
 * lookups queue behind a few of those. So names go to DNS over sockets, which blocks nothing, and the
 * system is asked only for what it alone may know, such as a name under a search domain.
 */
export async function resolveName(name: string): Promise<string[]> {
  hostsFile ??= readHostsFile();
  const listed = hostsFile.flatMap(([address = "", ...names]) =>
    names.includes(name) && isIP(address) ? address : [],
  );
  if (listed.length > 0) return listed;
  try {
    return await fromDns(name);
  } catch (error) {
    const denied = (error as AggregateError).errors.every(({ code }) => PROMPT_DENIALS.has(code));
    const found = denied ? await dns.lookup(name, { all: true }).catch(() => []) : [];
    if (found.length === 0) throw new UnresolvedNameError(`${name} does not resolve.`, { cause: error });
    return found.map(({ address }) => address);
  }
}

async function fromDns(name: string): Promise<string[]> {
  const [ipv4, ipv6] = [dns.resolve4(name), dns.resolve6(name)];
  await Promise.any([ipv4, ipv6]);
  const within = (ms: number, query: Promise<string[]>): Promise<string[]> =>
    Promise.race([query.catch(() => []), setTimeout(ms, [], { ref: false })]);
  return (await Promise.all([within(LATE_IPV4_MS, ipv4), within(LATE_IPV6_MS, ipv6)])).flat();
}

function readHostsFile(): string[][] {
  try {
    const lines = readFileSync("/etc/hosts", "utf8").toLowerCase().replace(/#.*/g, "").split("\n");
    return lines.map((line) => line.trim().split(/\s+/));
  } catch {
    return [];
  }
}
