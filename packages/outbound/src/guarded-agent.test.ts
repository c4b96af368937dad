import { createSocket } from "node:dgram";
import dns from "node:dns/promises";
import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { AllowedRanges, BlockedAddressError, createGuardedAgent, createSourceFetcher } from "./index.ts";

const A = 1;
const record = (type, address) => [0xc0, 12, 0, type, 0, 1, 0, 0, 0, 0, 0, address.length, ...address];

/**
 * Gives `shop.test` the address 127.0.0.1, never answers for `silent…`, and denies all other names.
 * `lateshop.test` gets ::1 at once, and 127.0.0.1 later.
 */
const nameServer = createSocket("udp4", (query, from) => {
  if (query.includes("silent")) return;
  const question = query.subarray(12, query.indexOf(0, 12) + 5);
  const [type, known, late] = [question.at(-3), query.includes("shop"), query.includes("late")];
  const address = type === A ? known && [127, 0, 0, 1] : late && [...Array(15).fill(0), 1];
  const head = [query[0], query[1], 0x81, known ? 0x80 : 0x83, 0, 1, 0, address ? 1 : 0, 0, 0, 0, 0];
  const answer = Buffer.from([...head, ...question, ...(address ? record(type, address) : [])]);
  setTimeout(() => nameServer.send(answer, from.port, from.address), late && type === A ? 200 : 0);
});
const systemLookup = vi.spyOn(dns, "lookup");

let connections = 0;
let port = 0;
const server = createServer((request, response) => {
  if (request.url === "/away") response.writeHead(302, { location: `http://[::1]:${port}/` });
  response.end("image");
}).on("connection", () => connections++);

beforeAll(async () => {
  await once(nameServer.bind(0, "127.0.0.1"), "listening");
  dns.setServers([`127.0.0.1:${nameServer.address().port}`]);
  await once(server.listen(0, "127.0.0.1"), "listening");
  port = server.address().port;
});
beforeEach(() => {
  connections = 0;
  systemLookup.mockReset().mockRejectedValue(new Error("ENOTFOUND"));
});
afterAll(() => {
  nameServer.close();
  server.close().closeAllConnections();
});

function fetcherAllowing(ranges, timeoutMs = 30_000) {
  const fetcher = createSourceFetcher({ allowed: AllowedRanges.parse(ranges), maxBytes: 100, timeoutMs });
  onTestFinished(() => fetcher.close());
  return (url, signal = new AbortController().signal) => fetcher.fetch({ url, signal });
}

test.each(["127.0.0.1", "127.1", "2130706433", "0x7f.0.0.1", "0177.0.0.1", "localhost", "shop.test"])(
  "%s is blocked without a connection, until the operator allows it",
  async (host) => {
    for (const scheme of ["http", "https"]) {
      expect(await fetcherAllowing("")(`${scheme}://${host}:${port}/`)).toMatchObject({
        status: "rejected",
        reason: { code: "source_blocked", message: expect.stringContaining("PENSTOCK_ALLOW_SOURCES") },
      });
    }
    expect(await fetcherAllowing("127.0.0.1")(`http://${host}:${port}/`)).toMatchObject({
      status: "fetched",
    });
    expect(connections).toBe(1);
  },
);

test("a private address in IPv6's spelling is blocked too", async () => {
  const { reason } = await fetcherAllowing("")(`http://[::ffff:127.0.0.1]:${port}/`);
  expect([reason.code, connections]).toEqual(["source_blocked", 0]);
});

test("an IPv4 address is used although it is learnt well after the IPv6 one", async () => {
  expect((await fetcherAllowing("127.0.0.1")(`http://lateshop.test:${port}/`)).status).toBe("fetched");
});

test("a redirect from an allowed address to a private one is blocked", async () => {
  const { reason } = await fetcherAllowing("127.0.0.1")(`http://127.0.0.1:${port}/away`);
  expect(reason).toMatchObject({ code: "source_blocked", message: expect.stringContaining("::1") });
});

test("other users of the agent can recognize its refusal", async () => {
  const agent = createGuardedAgent(AllowedRanges.parse(""));
  onTestFinished(() => agent.destroy());
  for (const host of ["127.0.0.1", "shop.test"]) {
    const request = agent.request({
      origin: `http://${host}:${port}`,
      path: "/",
      method: "POST",
      body: "{}",
    });
    await expect(request).rejects.toBeInstanceOf(BlockedAddressError);
  }
});

test("a name that does not resolve says so", async () => {
  expect(await fetcherAllowing("")(`http://typo.test:${port}/a.jpg`)).toEqual({
    status: "retry",
    reason: { code: "source_unavailable", message: "The name typo.test does not resolve." },
  });
});

test("a name that only the system knows is found, and is guarded too", async () => {
  systemLookup.mockResolvedValue([{ address: "127.0.0.1", family: 4 }]);
  expect((await fetcherAllowing("127.0.0.1")(`http://media:${port}/`)).status).toBe("fetched");
  expect((await fetcherAllowing("")(`http://media:${port}/`)).reason.code).toBe("source_blocked");
});

test("silent name servers hold no thread and delay no other name, and an abort ends the wait", async () => {
  const fetch = fetcherAllowing("127.0.0.1");
  const stops = Array.from({ length: 20 }, () => new AbortController());
  const waiting = stops.map(({ signal }, n) =>
    fetch(`http://silent${n}.test:${port}/`, signal).catch(String),
  );
  expect((await fetch(`http://shop.test:${port}/`)).status).toBe("fetched");
  expect(systemLookup).not.toHaveBeenCalled();
  for (const stop of stops) stop.abort("stopped");
  expect(new Set(await Promise.all(waiting))).toEqual(new Set(["stopped"]));
});

test("the deadline covers the name lookup", async () => {
  const { reason } = await fetcherAllowing("", 100)(`http://silent.test:${port}/`);
  expect(reason).toMatchObject({ code: "source_timeout", message: expect.stringContaining("within 0.1 s") });
});
