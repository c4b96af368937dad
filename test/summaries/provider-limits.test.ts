import { until } from "@penstock/testkit/until";
import { expect, test } from "vitest";
import { longText, summarize, tickets, useSummaries } from "./setup.ts";

const strict = { burstSeconds: 1, latencyMs: 50 };
const { world } = useSummaries({
  "configured-requests": {
    requestsPerMinute: 3000,
    mock: { ...strict, requestsPerMinute: 3000, limitHeaders: false },
  },
  "stated-requests": { mock: { ...strict, requestsPerMinute: 3000 } },
  "configured-tokens": {
    provider: "anthropic",
    tokensPerMinute: 600_000,
    mock: { ...strict, tokensPerMinute: 600_000, limitHeaders: false },
  },
  "stated-tokens": { mock: { ...strict, tokensPerMinute: 900_000 } },
  few: { concurrency: 3, mock: { latencyMs: 50 } },
  scarce: { requestsPerMinute: 300 },
  paced: { requestsPerMinute: 600, contextTokens: 1000 },
});

test.each(["configured-requests", "stated-requests", "configured-tokens", "stated-tokens"])(
  "two processes stay within a provider's limit: %s",
  async (profile) => {
    const { batch } = await summarize(await world.tenant(profile), tickets(500));
    const { bill } = world.providers[profile];
    expect(batch.status).toBe("succeeded");
    expect(bill.filter((record) => record.status === 429).length).toBeLessThan(bill.length / 100);
  },
);

test("two processes keep to a provider's concurrency", async () => {
  await summarize(await world.tenant("few"), tickets(60));
  expect(world.providers.few.peakConcurrency).toBe(3);
});

test("a large tenant's use of the limit keeps neither a small tenant nor its own other profiles waiting", async () => {
  const { bill } = world.providers.scarce;
  const [large, small] = [await world.tenant("scarce"), await world.tenant("scarce")];
  const { id } = await large.submit({ kind: "summary", items: tickets(2000, "large") });
  await until("the limit to be in use", () => bill.length > 3);

  await summarize(small, tickets(5, "small"));
  const turns = bill.map((record) => record.text[0]).join("");
  expect(turns.slice(turns.indexOf("s"), turns.lastIndexOf("s"))).not.toMatch(/lll/);
  expect((await summarize(large, tickets(50, "other"), { profile: "builtin" })).batch.status).toBe(
    "succeeded",
  );

  // Waiting for the limit wrote no transition.
  const [{ count }] = await world.system.sql(
    "select count(*)::int from items where batch_id = $1 and attempt > 0",
    [id],
  );
  expect(count).toBeLessThanOrEqual(bill.length);
  expect((await large.batches.cancel(id)).counts.cancelled).toBeGreaterThan(1800);
});

test("the parts of a long document take their turns at the limit, and none is paid for twice", async () => {
  const { items } = await summarize(await world.tenant("paced"), [{ ref: "long", text: longText(40) }]);
  const { bill } = world.providers.paced;
  expect(items).toMatchObject([{ state: "succeeded", failures: 0 }]);
  expect(new Set(bill.map((record) => record.text)).size).toBe(bill.length);
  expect(bill.at(-1).at - bill[0].at).toBeGreaterThan((bill.length - 5) * 100);
});
