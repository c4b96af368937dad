import fc from "fast-check";
import { expect, test } from "vitest";
import { AllowedRanges, mayConnect } from "./addresses.ts";

const none = AllowedRanges.parse(undefined);

test.each(
  `0.0.0.0 0.1.2.3 10.0.0.1 100.64.0.1 127.0.0.1 127.255.0.1 168.63.129.16 169.254.169.254 172.16.0.1 172.31.255.255
  192.0.0.192 192.0.2.1 192.168.1.1 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 ::7f00:1 ::ffff:0:a00:1
  64:ff9b:1::1 100::1 2001::1 2001:db8::1 fc00::1 fd00:ec2::254 fe80::1 fe80::1%eth0 fec0::1 ff02::1 nonsense`.split(
    /\s+/,
  ),
)("%s is not public", (address) => expect(mayConnect(address, none)).toBe(false));

test.each(["1.1.1.1", "100.128.0.1", "172.32.0.1", "2606:4700::1111", "::ffff:1.1.1.1", "64:ff9b::101:101"])(
  "%s is public",
  (address) => expect(mayConnect(address, none)).toBe(true),
);

test("an IPv4 address is judged the same in every IPv6 form that carries it", () => {
  const byte = fc.nat(255);
  const first = fc.oneof(byte, fc.constantFrom(10, 127, 172));
  fc.assert(
    fc.property(fc.tuple(first, byte, byte, byte), fc.constantFrom("", "10.0.0.0/9"), (bytes, ranges) => {
      const allowed = AllowedRanges.parse(ranges);
      const groups = Buffer.from(bytes).toString("hex").replace(/^..../, "$&:");
      for (const form of [`::ffff:${groups}`, `64:ff9b::${groups}`, `2002:${groups}::1`]) {
        expect(mayConnect(form, allowed)).toBe(mayConnect(bytes.join("."), allowed));
      }
    }),
    { seed: 1 },
  );
});

test("an operator allows ranges and single addresses, and nothing beside them", () => {
  const allowed = AllowedRanges.parse(" 10.1.0.0/16, 127.0.0.1,fd00::/8, ");
  const addresses = ["10.1.2.3", "10.2.0.1", "127.0.0.1", "127.0.0.2", "fd00::1", "::1"];
  expect(addresses.filter((address) => mayConnect(address, allowed))).toEqual([
    "10.1.2.3",
    "127.0.0.1",
    "fd00::1",
  ]);
});

test.each(["localhost", "10.1", "010.0.0.1", "10.0.0.0/33", "10.0.0.0/", "10.0.0.0/8/8", "*"])(
  "%s is refused as a range, by name",
  (entry) => expect(AllowedRanges.safeParse(`::1,${entry}`).error.issues[0].message).toContain(`"${entry}"`),
);
