import { generateKeyPairSync, randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:https";
import { brotliCompressSync, deflateSync, gzipSync } from "node:zlib";
import { type ImageHost, startImageHost } from "@penstock/testkit/image-host";
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { AllowedRanges, createSourceFetcher, type SourceFetcher } from "./index.ts";

const IMAGE = randomBytes(2000);
const OPTIONS = { allowed: AllowedRanges.parse("127.0.0.1"), maxBytes: 10_000, timeoutMs: 30_000 };

let host: ImageHost;
let fetcher: SourceFetcher;
beforeEach(async () => {
  host = await startImageHost();
  fetcher = createSourceFetcher(OPTIONS);
});
afterEach(() => Promise.all([fetcher.close(), host.stop()]));

const fetch = (url, validators?) => fetcher.fetch({ url, validators, signal: new AbortController().signal });
const answerTo = (answer, validators?) => fetch(host.serve("/a", answer), validators);
const ok = (headers, body = IMAGE) => ({ status: 200, headers, body });
const onTheWire = (text) => ({ raw: ({ socket }) => socket.end(text) });
const fetched = { status: "fetched", bytes: IMAGE };
const failure = (status, code, words = "") => ({
  status,
  reason: { code, message: expect.stringContaining(words) },
});

describe("URLs", () => {
  test.each([
    ["/red shoe.jpg", "/red%20shoe.jpg"],
    ["/café/猫.jpg", "/caf%C3%A9/%E7%8C%AB.jpg"],
    ["/red%20shoe%2F%2520.jpg", "/red%20shoe%2F%2520.jpg"],
    ["/100% cotton.jpg", "/100%25%20cotton.jpg"],
    ["/w_1,h_1/a+b?v=1&sig=a%2Bb+c=&q=é x#top", "/w_1,h_1/a+b?v=1&sig=a%2Bb+c=&q=%C3%A9%20x"],
    ["//twice/a.jpg", "//twice/a.jpg"],
  ])("%s is requested as %s", async (typed, sent) => {
    host.serve(sent, IMAGE);
    expect(await fetch(host.url + typed)).toMatchObject(fetched);
  });

  test.each(["a.jpg", "", "file:///a.jpg", "data:image/png,a", "http://"])(
    "%j is an invalid URL",
    async (url) => {
      expect(await fetch(url)).toMatchObject(failure("rejected", "invalid_url"));
    },
  );

  test("the host is told who asks, and is not invited to recompress", async () => {
    await answerTo(IMAGE);
    const { accept, "user-agent": userAgent } = host.requests[0].headers;
    expect(userAgent).toContain("Penstock");
    expect(accept).toMatch(/^image\/jpeg,image\/png/);
    expect(accept).not.toMatch(/webp|avif|jxl/);
  });

  test("bytes are handed on whatever their content type says, a web page's too", async () => {
    expect(await answerTo(ok({ "content-type": "application/binary" }))).toMatchObject(fetched);
    expect(String((await answerTo({ page: "Sign in" })).bytes)).toContain("Sign in");
  });

  test("credentials go to their own origin only, and no message shows them or the query", async () => {
    const other = await startImageHost();
    onTestFinished(() => other.stop());
    host.serve("/a", { redirect: `${host.url}/b` });
    host.serve("/b", { redirect: `${other.url}/c?token=secret` });
    const result = await fetch(`${host.url.replace("//", "//shop:s%C3%A9cret%40@")}/a?token=secret`);
    const basic = `Basic ${Buffer.from("shop:sécret@").toString("base64")}`;
    expect(host.requests.map(({ headers }) => headers.authorization)).toEqual([basic, basic]);
    expect(other.requests[0].headers.authorization).toBeUndefined();
    expect(result.reason.message).toBe(`${new URL(other.url).host} answered 404 Not Found.`);
  });
});

describe("redirects", () => {
  test.each([301, 302, 303, 307, 308])("a relative %i is followed", async (status) => {
    host.serve("/images/b", IMAGE);
    expect(await fetch(host.serve("/images/a", { redirect: "b", status }))).toMatchObject(fetched);
  });

  test("five are followed and a sixth is not", async () => {
    host.fallback(({ path }) => (path === "/0" ? IMAGE : { redirect: String(path.slice(1) - 1) }));
    expect(await fetch(`${host.url}/5`)).toMatchObject(fetched);
    expect(await fetch(`${host.url}/6`)).toMatchObject(failure("rejected", "too_many_redirects"));
  });

  test.each([
    ["utf8", "/caf%C3%A9"],
    ["latin1", "/caf%E9"],
  ])("raw %s bytes in Location are requested as they came", async (encoding, path) => {
    host.serve(path, IMAGE);
    const head = Buffer.from("HTTP/1.1 302 Found\r\nLocation: /café\r\nConnection: close\r\n\r\n", encoding);
    expect(await answerTo(onTheWire(head))).toMatchObject(fetched);
  });

  test("one to another scheme is rejected", async () => {
    expect(await answerTo({ redirect: "file:///a.jpg" })).toMatchObject(failure("rejected", "invalid_url"));
  });

  test("a redirect's endless body is not waited for", async () => {
    const location = host.serve("/b", IMAGE);
    const raw = (response) => response.writeHead(302, { location }).write("…");
    expect(await answerTo({ raw })).toMatchObject(fetched);
  });
});

describe("statuses", () => {
  test.each([
    [[404, 410], "rejected", "source_not_found"],
    [[401, 403], "rejected", "source_forbidden"],
    [[204, 302, 304, 400, 451], "rejected", "source_refused"],
    [[206, 408, 500, 502, 503, 522], "retry", "source_unavailable"],
  ])("%j end as %s, %s", async (statuses, result, code) => {
    for (const status of statuses)
      expect(await answerTo({ status })).toMatchObject(failure(result, code, `${status}`));
    expect(host.requests).toHaveLength(statuses.length);
  });

  test.each([
    [429, {}, undefined],
    [429, { "retry-after": "7" }, 7000],
    [429, { "retry-after": "-1" }, undefined],
    [429, { "retry-after": "99999999999999" }, 86_400_000],
    [503, { "retry-after": "Mon, 01 Jan 2001 00:02:00 GMT", date: "Mon, 01 Jan 2001 00:00:00 GMT" }, 120_000],
    [503, { "retry-after": "Mon Jan  1 00:02:00 2001", date: "Mon, 01 Jan 2001 00:00:00 GMT" }, 120_000],
    [503, { "retry-after": "Mon, 01 Jan 2001 00:02:00 GMT" }, 0],
  ])("%i with %j throttles for %s ms", async (status, headers, retryAfterMs) => {
    expect(await answerTo({ status, headers })).toEqual({
      ...failure("throttled", "rate_limited"),
      retryAfterMs,
    });
  });
});

describe("validators", () => {
  test("an unchanged file is not sent again, and a changed one is", async () => {
    const { validators } = await answerTo(IMAGE);
    expect(await answerTo(IMAGE, validators)).toEqual({ status: "unchanged" });
    expect((await answerTo(Buffer.from("new"), validators)).status).toBe("fetched");
  });

  test("a redirect that leads elsewhere now yields no false 304", async () => {
    host.fallback(({ headers }) =>
      headers["if-none-match"] === '"1"' ? { status: 304 } : ok({ etag: '"1"' }),
    );
    const direct = await fetch(`${host.url}/a`);
    const redirected = await answerTo({ redirect: "/b" }, direct.validators);
    expect(redirected).toMatchObject(fetched);
    expect(await answerTo({ redirect: "/b" }, redirected.validators)).toEqual({ status: "unchanged" });
    expect(host.requests.at(-2).headers["if-none-match"]).toBeUndefined();
    expect(await answerTo({ redirect: "/c" }, redirected.validators)).toMatchObject(fetched);
  });

  test("Last-Modified is used only once it is safely older than the answer", async () => {
    const date = "Mon, 01 Jan 2001 12:00:00 GMT";
    expect((await answerTo(ok({ date, "last-modified": date }))).validators.lastModified).toBeNull();
    const earlier = "Mon, 01 Jan 2001 11:00:00 GMT";
    const { validators } = await answerTo(ok({ date, "last-modified": earlier }));
    expect(await answerTo({ status: 304 }, validators)).toEqual({ status: "unchanged" });
    expect(host.requests.at(-1).headers["if-modified-since"]).toBe(earlier);
  });
});

describe("bodies", () => {
  const tooLarge = failure("rejected", "source_too_large", "10000 bytes");

  test.each([
    ["gzip", gzipSync],
    ["deflate", deflateSync],
    ["BR", brotliCompressSync],
    ["gzip, br", (bytes) => brotliCompressSync(gzipSync(bytes))],
    ["UTF-8", (bytes) => bytes],
  ])("Content-Encoding %s is undone, up to the limit exactly", async (encoding, encode) => {
    const encoded = (bytes) => answerTo(ok({ "content-encoding": encoding }, encode(bytes)));
    expect(await encoded(IMAGE)).toMatchObject(fetched);
    expect((await encoded(Buffer.alloc(10_000))).status).toBe("fetched");
    expect(await encoded(Buffer.alloc(10_001))).toMatchObject(tooLarge);
  });

  test("a file over the limit is refused before its end, whether its length is announced or not", async () => {
    const announced = (response) => response.writeHead(200, { "content-length": 10_001 }).flushHeaders();
    expect(await answerTo({ raw: announced })).toMatchObject(tooLarge);
    expect(await answerTo({ raw: (response) => response.write(Buffer.alloc(10_001)) })).toMatchObject(
      tooLarge,
    );
  });

  const closing = "HTTP/1.1 200 OK\r\nConnection: close\r\n";
  test.each([
    ["a reset", { reset: true }, "closed the connection"],
    ["a short body", { short: IMAGE }, "closed the connection"],
    ["a short last body", onTheWire(`${closing}Content-Length: 9\r\n\r\nabc`), "closed the connection"],
    ["an unfinished chunked body", onTheWire(`${closing}Transfer-Encoding: chunked\r\n\r\n1\r\na\r\n`), ""],
    ["cut gzip", ok({ "content-encoding": "gzip" }, gzipSync(IMAGE).subarray(0, 99)), "damaged"],
    ["damaged Brotli", ok({ "content-encoding": "br" }, Buffer.alloc(99, 255)), "damaged"],
    ["another protocol", onTheWire("220 ready\r\n"), "not valid HTTP"],
  ])("%s is to be retried", async (_what, answer, words) => {
    expect(await answerTo(answer)).toMatchObject(failure("retry", "source_unavailable", words));
    expect(host.requests).toHaveLength(1);
  });
});

describe("connections", () => {
  test("a hang and a dripping body both end at the deadline, and are hung up on", async () => {
    await fetcher.close();
    fetcher = createSourceFetcher({ ...OPTIONS, timeoutMs: 500 });
    expect(await answerTo({ hang: IMAGE })).toMatchObject(failure("retry", "source_timeout"));
    let closed: Promise<void>;
    const drip = (response) => {
      const timer = setInterval(() => response.write("a"), 10);
      closed = once(response, "close").then(() => clearInterval(timer));
    };
    expect(await answerTo({ raw: drip })).toMatchObject(failure("retry", "source_timeout"));
    await closed;
  });

  test("an abort throws its reason", async () => {
    const stop = new AbortController();
    const reason = new Error("shutting down");
    const url = host.serve("/a", { raw: () => stop.abort(reason) });
    await expect(fetcher.fetch({ url, signal: stop.signal })).rejects.toBe(reason);
    await expect(fetcher.fetch({ url, signal: stop.signal })).rejects.toBe(reason);
    expect(host.requests).toHaveLength(1);
  });

  test("no request waits behind others to the same host", async () => {
    const url = host.serve("/slow", { hang: IMAGE });
    const hanging = Array.from({ length: 100 }, () => fetch(url));
    await vi.waitFor(() => expect(host.peakConcurrency).toBe(100), 20_000);
    expect(await answerTo(IMAGE)).toMatchObject(fetched);
    host.release();
    for (const result of await Promise.all(hanging)) expect(result.status).toBe("fetched");
  });

  test.each(["end", "resetAndDestroy"])(
    "kept-alive connections that the host drops (%s) cost no failure",
    async (drop) => {
      const used = new Set();
      let dropped = 0;
      const raw = (response) => {
        if (!used.has(response.socket)) return used.add(response.socket) && response.end(IMAGE);
        dropped++;
        response.socket[drop]();
      };
      while (dropped < 8) {
        for (const result of await Promise.all([1, 2, 3, 4].map(() => answerTo({ raw })))) {
          expect(result.status).toBe("fetched");
        }
      }
    },
  );

  test("a refused connection says so", async () => {
    await host.stop();
    expect(await fetch(host.url)).toMatchObject(
      failure("retry", "source_unavailable", "refused the connection"),
    );
  });

  test("a host that speaks no TLS, or has a bad certificate, says so", async () => {
    expect((await fetch(host.url.replace("http:", ""))).reason.message).toContain("could not set up a TLS");
    const server = createServer(selfSigned()).listen(0, "127.0.0.1");
    onTestFinished(() => server.close());
    await once(server, "listening");
    expect(await fetch(`https://127.0.0.1:${server.address().port}/`)).toMatchObject(
      failure("retry", "source_unavailable", "TLS certificate"),
    );
  });
});

/** The least X.509 that a server will present. Its signature is zeros, since no client gets as far as checking it. */
function selfSigned() {
  const { publicKey, privateKey } = generateKeyPairSync("ed25519");
  const hex = (text) => Buffer.from(text, "hex");
  const der = (tag, ...parts) => {
    const body = Buffer.concat(parts);
    return Buffer.concat([Buffer.of(tag, ...(body.length > 127 ? [0x81] : []), body.length), body]);
  };
  const ed25519 = hex("300506032b6570");
  const name = der(0x30, der(0x31, der(0x30, hex("0603550403"), der(0x0c, Buffer.from("a")))));
  const validity = der(
    0x30,
    ...["200101000000Z", "490101000000Z"].map((time) => der(0x17, Buffer.from(time))),
  );
  const fields = der(
    0x30,
    hex("020101"),
    ed25519,
    name,
    validity,
    name,
    publicKey.export({ type: "spki", format: "der" }),
  );
  const certificate = der(0x30, fields, ed25519, der(0x03, Buffer.alloc(65))).toString("base64");
  return {
    key: privateKey.export({ type: "pkcs8", format: "pem" }),
    cert: `-----BEGIN CERTIFICATE-----\n${certificate}\n-----END CERTIFICATE-----\n`,
  };
}

describe("room for a body", () => {
  const fetchWith = (answer, makeRoom, through = fetcher) =>
    through.fetch({ url: host.serve("/a", answer), signal: new AbortController().signal, makeRoom });

  test.each([
    ["its announced length", IMAGE, IMAGE.length],
    ["twice what has come, if it has no length", ok({}), 2 * IMAGE.length],
    ["the limit, if it is compressed", ok({ "content-encoding": "gzip" }, gzipSync(IMAGE)), OPTIONS.maxBytes],
  ])("is made for %s", async (_, answer, bytes) => {
    const asked = [];
    expect(await fetchWith(answer, (each) => void asked.push(each))).toMatchObject(fetched);
    expect(asked.at(-1)).toBe(bytes);
  });

  test("may take longer to make than the deadline, which goes on afterwards", async () => {
    const hasty = createSourceFetcher({ ...OPTIONS, timeoutMs: 1500 });
    onTestFinished(hasty.close);
    const slowly = () => new Promise((resolve) => setTimeout(resolve, 1600));
    const half = { raw: (response) => response.writeHead(200, { "content-length": 2 }).write("a") };
    expect(await fetchWith(IMAGE, slowly, hasty)).toMatchObject(fetched);
    expect(await fetchWith(half, slowly, hasty)).toMatchObject(failure("retry", "source_timeout"));
  });
});
