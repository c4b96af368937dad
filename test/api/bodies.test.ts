import { once } from "node:events";
import { request } from "node:http";
import { brotliCompressSync, deflateSync, gzipSync } from "node:zlib";
import { startSystem } from "@penstock/testkit/system";
import { until } from "@penstock/testkit/until";
import { afterAll, expect, onTestFinished, test } from "vitest";

const MB = 1024 * 1024;
const system = await startSystem({ env: { PENSTOCK_BODY_WAIT_SECONDS: "2" } });
afterAll(system.stop);

/** Its documents are recorded, and wait. */
const idleTenant = () => system.tenant({ limits: { summary: { perSecond: 0.0001 } } });
const documents = (count, characters) => ({
  kind: "summary",
  items: Array.from({ length: count }, (_, n) => ({ ref: `d${n}`, text: "é".padEnd(characters, " late") })),
});
const post = (tenant, path, body, headers = {}) =>
  fetch(system.info.url + path, {
    method: "POST",
    body,
    duplex: "half",
    headers: { authorization: `Bearer ${tenant.key}`, ...headers },
  });

/** Sends the start of a 20 MB body, and then nothing until it is written to. */
function begin(tenant, path) {
  const headers = { authorization: `Bearer ${tenant.key}`, "content-length": 20 * MB };
  const sending = request(system.info.url + path, { method: "POST", headers }).on("error", () => {});
  sending.write("{");
  onTestFinished(() => void sending.destroy());
  return sending;
}

test.each(["/v1/batches", "/v1/uploads", "/v1/imports?kind=summary", "/v1/imports/preview"])(
  "a sender that falls silent on %s is cut off",
  async (path) => {
    const sending = begin(await idleTenant(), path);
    const [error] = await once(sending, "error", { signal: AbortSignal.timeout(10_000) });
    expect(error.code).toBe("ECONNRESET");
  },
);

test("slow senders hold up only their own tenant, whose next body is told to come again, and does", async () => {
  const [slow, other] = [await idleTenant(), await idleTenant()];
  const senders = Array.from({ length: 16 }, () => begin(slow, "/v1/batches"));
  const trickle = setInterval(() => senders.map((sending) => sending.write(" ")), 100);
  onTestFinished(() => clearInterval(trickle));
  const large = documents(2, MB);

  const refusal = await until(
    "a refusal",
    async () => {
      const response = await post(slow, "/v1/batches", JSON.stringify(large));
      return response.status === 503 && response;
    },
    10_000,
  );
  expect(refusal.headers.get("retry-after")).toBe("1");
  expect(await refusal.json()).toMatchObject({ code: "ingest_busy" });
  expect((await other.submit(large)).counts.accepted).toBe(2);
  expect((await slow.submit(documents(1, 20))).counts.accepted).toBe(1);

  setTimeout(() => senders.map((sending) => sending.destroy()), 2500);
  expect((await slow.submit(large)).counts.accepted).toBe(2);
});

test.each([20, MB])("documents of %i characters are one request however they are encoded", async (length) => {
  const tenant = await idleTenant();
  const json = JSON.stringify(documents(3, length));
  const { id } = await tenant.submit(JSON.parse(json), { idempotencyKey: "k" });
  for (const [body, headers] of [
    [new Blob([json]).stream(), {}],
    [`\uFEFF${json}`, {}],
    [gzipSync(json), { "content-encoding": "gzip" }],
    [deflateSync(json), { "content-encoding": "deflate" }],
    [brotliCompressSync(json), { "content-encoding": "br" }],
    [Buffer.from(json, "utf16le"), { "content-type": "application/json; charset=UTF-16LE" }],
  ]) {
    const response = await post(tenant, "/v1/batches", body, { ...headers, "idempotency-key": "k" });
    expect(await response.json()).toMatchObject({ id });
  }
  const stored = await system.sql("select text from texts where tenant_id = $1", [tenant.id]);
  expect(stored.map(({ text }) => text.length > length - 2 && text[0])).toEqual(["é", "é", "é"]);
});

const GZIP = { "content-encoding": "gzip" };
const padded = (json) => json + " ".repeat(MB);
test.each([
  ["unpacks past the limit", () => gzipSync(Buffer.alloc(51 * MB, " ")), GZIP, 413, "request_too_large"],
  ["is not the gzip that it claims to be", () => "{}", GZIP, 400, "invalid_body"],
  ["is in an unknown encoding", () => "{}", { "content-encoding": "lzma" }, 415, "invalid_body"],
  ["is not in Unicode", () => "{}", { "content-type": "text/plain; charset=koi8-r" }, 415, "invalid_body"],
  ["is large and broken", () => padded('{"kind":'), {}, 400, "invalid_body"],
  ["is large and has no kind", () => padded('{"items":[]}'), {}, 400, "invalid_request"],
  [
    "would take a gigabyte to parse",
    () => `{"kind":"summary","items":[[${"{},".repeat(13 * MB)}{}]]}`,
    {},
    413,
    "too_many_items",
  ],
])("a body that %s is refused", async (_, body, headers, status, code) => {
  const response = await post(await idleTenant(), "/v1/batches", body(), headers);
  expect(await response.json()).toMatchObject({ status, code });
});

// A repeated Idempotency-Key is refused unless its request has the hash that was stored. These are 0.1.0's.
test("a request has the hash that release 0.1.0 gave it", async () => {
  const tenant = await idleTenant();
  const hashOf = async ({ id }) =>
    (await system.sql("select request_hash from batches where id = $1", [id]))[0].request_hash;
  const texts = [{ text: " e\u0301\r\n\0\ud800", ref: 7, note: "unknown" }, { ref: "7", text: "" }, null, {}];
  const images = [
    { focalPoint: { y: 1, x: 0 }, url: "http://u:p@127.0.0.1:1/a.jpg", ref: "http://u:p@h/", alt: "" },
    { upload: "a".repeat(64) },
    ...["ftp://u:p@h/a", "", "http://a b/", "http://h/\na", "upload:x"].map((url) => ({ url })),
    { ref: {}, url: "http://h/" },
    { ref: "r".repeat(513), url: "http://h/" },
    { url: "http://h/", focalPoint: {} },
    { text: "x" },
  ];
  const batches = [
    await tenant.submit({ items: texts, instructions: "Short.", profile: "builtin", kind: "summary" }),
    await tenant.submit({ items: images, preset: "default", kind: "thumbnail" }),
    await tenant.submit(documents(1200, 1000)),
    await tenant.submit(documents(2, 6 * MB)),
    await tenant.import("id,text\n1,a", { textColumn: "text", filename: "t.csv", kind: "summary" }),
  ];
  expect(await Promise.all(batches.map(hashOf))).toEqual([
    "0f3514d65a1bf208cee9f0009247c77ac9b17e53aab396008bf864ef365bb744",
    "34c2f41b36d4bd4a9c1fb0e66fb3b588e7ff24c941e81d6a17e8844b9330acf5",
    "e68b0018c5ec0ce429ecc744db744213bb14b2f6066c7a70e28b64462dc9b032",
    "c9fecc73962af32e3d193aabc5ed59f1e7ee92fef7c7306bd3f4e27de52971bd",
    "011c13822e008af689bb439b5709e738152f3e8df58ee404cb0fecb4d4f197d4",
  ]);
});
