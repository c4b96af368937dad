import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { startMockProvider } from "../mock-provider.ts";

afterEach(() => vi.restoreAllMocks());

async function setUp(options) {
  const mock = await startMockProvider(options);
  onTestFinished(mock.close);
  const ask = async (content = "hello") => {
    const body = JSON.stringify({ model: "small", max_tokens: 50, messages: [{ role: "user", content }] });
    const response = await fetch(`${mock.openaiUrl}/chat/completions`, { method: "POST", body });
    return { status: response.status, headers: response.headers, body: await response.text() };
  };
  const statuses = async (count) => {
    const seen = [];
    while (seen.length < count) seen.push((await ask()).status);
    return seen;
  };
  return { mock, ask, statuses };
}

test("a bucket of one second's requests refills continuously", async () => {
  const clock = vi.spyOn(performance, "now").mockReturnValue(1000);
  const { ask, statuses } = await setUp({ requestsPerMinute: 120, burstSeconds: 1 });
  expect(await statuses(2)).toEqual([200, 200]);
  expect((await ask()).headers.get("retry-after-ms")).toBe("500");
  clock.mockReturnValue(1500);
  expect(await statuses(2)).toEqual([200, 429]);
});

test("the token limit counts the output cap, can be hidden, and can be lifted while running", async () => {
  vi.spyOn(performance, "now").mockReturnValue(1000);
  const { mock, ask, statuses } = await setUp({ tokensPerMinute: 150, limitHeaders: false });
  expect(await statuses(3)).toEqual([200, 200, 429]);
  expect([...(await ask()).headers.keys()].join()).not.toMatch(/ratelimit|retry/);
  mock.set({ tokensPerMinute: undefined });
  expect(await statuses(1)).toEqual([200]);
});

test("the hook counts each text's requests, and errors quote the prompt", async () => {
  const { mock, ask } = await setUp({ behave: (_, nth) => (nth === 1 ? "server_error" : "ok") });
  expect((await ask("one marker")).body).toContain("one marker");
  await ask("two");
  await ask("one marker");
  mock.set({ apiKey: "key" });
  await ask("two");
  expect(mock.bill.map(({ status, tokens }) => [status, tokens.inputTokens > 0])).toEqual([
    [500, false],
    [500, false],
    [200, true],
    [401, false],
  ]);
});

test("the peak of requests in flight is kept", async () => {
  const { mock, ask } = await setUp();
  mock.behave(() => ({ is: "ok", until: mock.received(3) }));
  await Promise.all([ask(), ask(), ask()]);
  await ask();
  expect(mock.peakConcurrency).toBe(3);
});
