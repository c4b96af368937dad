import { isIP } from "node:net";
import ipaddr from "ipaddr.js";
import * as z from "zod";

type Address = ipaddr.IPv4 | ipaddr.IPv6;
type Range = [Address, number];

const GLOBAL_UNICAST = ipaddr.parseCIDR("2000::/3");
/** This address looks public, but on Azure it reaches the virtual machine's own host agent. */
const AZURE_HOST = "168.63.129.16";

/** IPv6 ranges that lead to an IPv4 address, with the byte at which it starts: mapped, NAT64 and 6to4. */
const IPV4_CARRIERS: [Range, number][] = [
  [ipaddr.parseCIDR("::ffff:0:0/96"), 12],
  [ipaddr.parseCIDR("64:ff9b::/96"), 12],
  [ipaddr.parseCIDR("2002::/16"), 2],
];

/** Addresses that may be reached although they are not public: CIDR ranges or single addresses. */
export const AllowedRanges = z
  .string()
  .default("")
  .transform((text, context): Range[] =>
    (text.match(/[^\s,]+/g) ?? []).flatMap((entry) => {
      const [address = "", bits] = entry.split("/");
      const family = isIP(address);
      const cidr = bits === undefined ? `${address}/${family === 4 ? 32 : 128}` : entry;
      // ipaddr.js alone would also take `10.1` and `010.0.0.1`, which are not the addresses they seem.
      if (family !== 0 && ipaddr.isValidCIDR(cidr)) return [ipaddr.parseCIDR(cidr)];
      context.addIssue(`"${entry}" is neither an IP address nor a CIDR range such as 10.0.0.0/8`);
      return [];
    }),
  );
export type AllowedRanges = z.infer<typeof AllowedRanges>;

export function mayConnect(text: string, allowed: AllowedRanges): boolean {
  if (!ipaddr.isValid(text)) return false;
  const written = ipaddr.parse(text);
  const reached = carriedIpv4(written) ?? written;
  return isPublic(reached) || allowed.some((range) => isIn(written, range) || isIn(reached, range));
}

function carriedIpv4(address: Address): Address | undefined {
  const start = IPV4_CARRIERS.find(([range]) => isIn(address, range))?.[1];
  return start ? ipaddr.fromByteArray(address.toByteArray().slice(start, start + 4)) : undefined;
}

function isPublic(address: Address): boolean {
  if (address.range() !== "unicast") return false;
  return address.kind() === "ipv4" ? address.toString() !== AZURE_HOST : isIn(address, GLOBAL_UNICAST);
}

function isIn(address: Address, range: Range): boolean {
  return address.kind() === range[0].kind() && address.match(range);
}
