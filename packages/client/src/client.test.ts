import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test, vi } from "vitest";
import { createClient, PenstockError } from "./index.ts";

const batch = (status) => ({ id: "b", status });
const request = { kind: "summary", items: [{ ref: "a", text: "Hello." }] };

function answer(response, status, body, headers = {}) {
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
}

async function serve(handle) {
  const seen = [];
  const server = createServer(async (incoming, response) => {
    seen.push({ url: incoming.url, headers: incoming.headers, body: await text(incoming) });
    handle(response, seen.length, new URL(incoming.url, "http://localhost"));
  });
  const stop = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(stop);
  const { port } = server.address();
  return { url: `http://127.0.0.1:${port}`, seen, stop, restart: () => server.listen(port, "127.0.0.1") };
}

test("a submit outlasts resets, gateway errors and a cut answer, under one idempotency key", async () => {
  const { url, seen } = await serve((response, nth) => {
    if (nth === 1) response.socket.resetAndDestroy();
    else if (nth <= 4) response.writeHead(500 + nth).end("<h1>Gateway</h1>");
    else if (nth === 5)
      response.writeHead(202, { "content-length": 99 }).write("{", () => response.destroy());
    else answer(response, 202, batch("running"));
  });
  const client = createClient({ url, key: "k" });
  expect(await client.submit(request)).toEqual(batch("running"));
  await client.submit(request);
  const keys = seen.map(({ headers }) => headers["idempotency-key"]);
  expect(new Set(keys.slice(0, 6)).size).toBe(1);
  expect(keys[6]).not.toBe(keys[0]);
});

test("an import is sent whole on every try, with the caller's key, tenant and options", async () => {
  const { url, seen } = await serve((response, nth) => answer(response, nth === 1 ? 503 : 202, {}));
  const client = createClient({ url: `${url}/`, key: "k", tenant: "shop" });
  const query = { kind: "thumbnail", filename: "a&b.csv", preset: undefined };
  await client.import(new Blob(["id,url"]), query, { idempotencyKey: "nightly" });
  const headers = { authorization: "Bearer k", "penstock-tenant": "shop", "idempotency-key": "nightly" };
  const sent = { url: "/v1/imports?kind=thumbnail&filename=a%26b.csv", body: "id,url", headers };
  expect(seen).toMatchObject([sent, sent]);
});

test("a server that has answered before is waited for while it restarts", async () => {
  const server = await serve((response) => answer(response, 200, batch("running")));
  const client = createClient({ url: server.url, key: "k", firstContactMs: 0 });
  await client.batches.get("b");
  await server.stop();
  setTimeout(server.restart, 300);
  expect(await client.batches.get("b")).toEqual(batch("running"));
});

test("by default a call is tried for over 30 seconds, but a wrong address for only a few", async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const secondsUntilFailure = async (fetch) => {
    const start = Date.now();
    const failed = createClient({ url: "http://localhost", key: "k", fetch }).usage();
    const [seconds] = await Promise.all([
      failed.catch(() => (Date.now() - start) / 1000),
      vi.runAllTimersAsync(),
    ]);
    return seconds;
  };
  expect(await secondsUntilFailure(async () => new Response(null, { status: 503 }))).toBeGreaterThan(30);
  expect(await secondsUntilFailure(() => Promise.reject(new TypeError("fetch failed")))).toBeLessThan(5);
});

test("an address where nothing listens is named in the error, with the cause", async () => {
  const { url, stop } = await serve(() => {});
  await stop();
  await expect(createClient({ url, key: "k", firstContactMs: 100 }).me()).rejects.toMatchObject({
    code: "unreachable",
    message: expect.stringMatching(new RegExp(`${url}.*ECONNREFUSED`)),
  });
});

test("a site that is not Penstock is called that", async () => {
  const { url } = await serve((response) =>
    response.writeHead(200, { "content-type": "text/html" }).end("<p>"),
  );
  await expect(createClient({ url, key: "k" }).me()).rejects.toMatchObject({ code: "unexpected_answer" });
});

test("a problem becomes a typed error and is not tried again", async () => {
  const problem = { code: "too_many_outstanding", detail: "Wait a little." };
  const { url, seen } = await serve((response) => answer(response, 429, problem, { "retry-after": "7" }));
  const error = await createClient({ url, key: "k" })
    .submit(request)
    .catch((thrown) => thrown);
  expect(error).toBeInstanceOf(PenstockError);
  expect(error).toMatchObject({
    code: problem.code,
    message: problem.detail,
    status: 429,
    retryAfterSeconds: 7,
  });
  expect(seen).toHaveLength(1);
});

test("a submit that finds ingest busy is sent again, no sooner than Retry-After says", async () => {
  const times = [];
  const { url } = await serve((response, nth) => {
    times.push(performance.now());
    if (nth === 1) answer(response, 503, { code: "ingest_busy", detail: "" }, { "retry-after": "1" });
    else answer(response, 202, batch("running"));
  });
  expect(await createClient({ url, key: "k" }).submit(request)).toEqual(batch("running"));
  expect(times[1] - times[0]).toBeGreaterThan(950);
});

test("a list gives the elements of every page and keeps its filter", async () => {
  const { url, seen } = await serve((response, _, { searchParams }) =>
    answer(
      response,
      200,
      searchParams.has("cursor") ? { data: [3], next: null } : { data: [1, 2], next: "c" },
    ),
  );
  const elements = [];
  for await (const item of createClient({ url, key: "k" }).batches.items("a/b", { state: "failed" })) {
    elements.push(item);
  }
  expect(elements).toEqual([1, 2, 3]);
  expect(seen[1].url).toMatch(/^\/v1\/batches\/a%2Fb\/items\?state=failed&cursor=c/);
});

test("wait reports progress until the batch stops running", async () => {
  const { url } = await serve((response, nth) =>
    answer(response, 200, batch(nth < 3 ? "running" : "blocked")),
  );
  const statuses = [];
  const last = await createClient({ url, key: "k" }).wait("b", {
    onProgress: (b) => statuses.push(b.status),
  });
  expect(statuses).toEqual(["running", "running", "blocked"]);
  expect(last).toEqual(batch("blocked"));
});

test("a signal ends a wait", async () => {
  const controller = new AbortController();
  const { url } = await serve(() => controller.abort(new Error("enough")));
  await expect(createClient({ url, key: "k" }).wait("b", { signal: controller.signal })).rejects.toThrow(
    "enough",
  );
});
