import { parseUsd } from "@penstock/contracts";
import { expect, test } from "vitest";
import { billed, blocked, finished, longText, summarize, tickets, tokensOf, useSummaries } from "./setup.ts";

const [LOW, HIGH] = [
  { input: 1, output: 2 },
  { input: 10, output: 20 },
];
const { world } = useSummaries(
  {
    wordy: {},
    clock: { mock: { quotaSpent: true } },
    terse: {},
    tiered: { usdPerMillionTokens: LOW, priceTiers: [{ aboveTokens: 1000, usdPerMillionTokens: HIGH }] },
  },
  { PENSTOCK_PROBE_MS: "100" },
);

test("a server that writes past the cap is billed for it once, and not called again until someone asks", async () => {
  const { wordy, clock } = world.providers;
  wordy.behave(() => "over_long");
  const oneByOne = { limits: { summary: { concurrency: 1 } } };
  const [tenant, neighbour] = [await world.tenant("wordy", oneByOne), await world.tenant("wordy")];
  const { batch, items } = await summarize(tenant, tickets(10));
  expect(items.at(-1)).toMatchObject({
    state: "blocked",
    failures: 0,
    reason: { code: "profile_unavailable", message: expect.stringContaining("maxTokensField") },
  });
  expect((await summarize(neighbour, tickets(1))).batch.status).toBe("blocked");
  // Another profile's probes show that the time for several has passed.
  await summarize(await world.tenant("clock"), tickets(1));
  await clock.received(4);
  expect(wordy.bill).toHaveLength(1);
  expect(wordy.bill[0].tokens.outputTokens).toBeGreaterThan(100);
  expect((await tenant.usage()).spent.tokens).toBe(billed(wordy.bill));

  wordy.behave(undefined);
  await tenant.batches.retry(batch.id);
  expect(await finished(tenant, batch.id)).toMatchObject({ status: "succeeded" });
  expect(tokensOf((await tenant.usage()).usage)).toBeGreaterThan(wordy.bill[0].tokens.outputTokens);
});

test.each([
  [1, "succeeded"],
  [9, "rejected"],
])(
  "an answer that is cut off %d times is asked for once more, for less, and has %s",
  async (times, state) => {
    const words = [];
    world.providers.terse.behave(({ system }, nth) => {
      words.push(Number(/under (\d+) words/.exec(system)[1]));
      return nth <= times ? "truncated" : "ok";
    });
    const { items, entries } = await summarize(await world.tenant("terse"), tickets(1, state));
    expect(words).toEqual([40, 20]);
    expect(items).toMatchObject([{ state, failures: 0 }]);
    expect(entries[0].calls.map((call) => call.outcome)).toEqual(["measured", "measured"]);
  },
);

test("an error between the two asks does not bring back the longer prompt", async () => {
  const words = [];
  world.providers.terse.behave(({ system }, nth) => {
    words.push(Number(/under (\d+) words/.exec(system)[1]));
    return nth === 2 ? "server_error" : "truncated";
  });
  const { items } = await summarize(await world.tenant("terse"), tickets(1, "between"));
  expect([words, items[0].reason.code]).toEqual([[40, 20, 20], "summary_truncated"]);
});

test("a call is held at the tier that its prompt could reach, and charged at the one that it did", async () => {
  const tenant = await world.tenant("tiered");
  const { entries } = await summarize(tenant, [
    { ref: "middling", text: longText(3) },
    { ref: "large", text: longText(15) },
  ]);
  for (const [ref, prices] of [
    ["middling", LOW],
    ["large", HIGH],
  ]) {
    const { usage, ...entry } = entries.find((each) => each.ref === ref);
    expect(entry).toMatchObject({ prices, calls: [{ prices }] });
    const microdollars = prices.input * usage.inputTokens + prices.output * usage.outputTokens;
    expect(parseUsd(usage.costUsd)).toBe(BigInt(1e6 * microdollars));
  }

  // Enough for its worst case at the lower prices, but not at the higher.
  const poor = await world.tenant("tiered", { budget: { usd: 0.01 } });
  const { id } = await poor.submit({ kind: "summary", items: [{ ref: "middling", text: longText(3) }] });
  expect((await blocked(poor, id)).counts.blocked).toBe(1);
});
