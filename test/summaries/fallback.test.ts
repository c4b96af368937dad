import { parseUsd } from "@penstock/contracts";
import { until } from "@penstock/testkit/until";
import { expect, test } from "vitest";
import { billed, blocked, finished, settled, summarize, tickets, tokensOf, useSummaries } from "./setup.ts";

const DEAR = { input: 10, output: 40 };
const down = { mock: { behave: () => "overloaded" } };
const { world } = useSummaries(
  {
    main: { ...down, fallback: "spare" },
    spare: { model: "spare-model", usdPerMillionTokens: DEAR },
    barred: { ...down, fallback: "spare" },
    cheap: { ...down, fallback: "spare" },
    first: { ...down, fallback: "second" },
    second: { ...down, fallback: "narrow" },
    narrow: { concurrency: 2, mock: { latencyMs: 20, behave: () => "overloaded" } },
    plain: { ...down, fallback: "builtin" },
  },
  { PENSTOCK_PROBE_MS: "300" },
);
const submit = async (tenant, items, options) =>
  (await tenant.submit({ kind: "summary", items, ...options })).id;

test("documents move to the fallback while their profile is down, are billed as its, and return", async () => {
  const { main, spare } = world.providers;
  const tenant = await world.tenant("main", { profiles: ["spare"] });
  const { batch, items, entries } = await summarize(tenant, tickets(40));

  expect(batch).toMatchObject({ status: "succeeded", profile: "main" });
  expect(tokensOf(batch.usage)).toBe(billed(spare.bill));
  for (const item of items)
    expect(item).toMatchObject({ failures: 0, warnings: [{ code: "fallback_used" }] });
  for (const { usage, calls, ...entry } of entries) {
    expect(entry).toMatchObject({ profile: "spare", model: "spare-model", prices: DEAR });
    expect(parseUsd(usage.costUsd)).toBe(BigInt(1e6 * (10 * usage.inputTokens + 40 * usage.outputTokens)));
    expect(calls.at(-1)).toMatchObject({ profile: "spare", model: "spare-model", prices: DEAR });
    for (const call of calls.slice(0, -1))
      expect(call).toMatchObject({ profile: "main", outcome: "unbilled" });
  }

  const again = await summarize(tenant, tickets(1));
  expect(again.entries).toMatchObject([{ profile: "spare", basis: "reused" }]);

  main.behave(undefined);
  let sent = 0;
  await until("a summary from the profile itself", async () => {
    const [entry] = (await summarize(tenant, tickets(1, `later${sent++}`))).entries;
    return entry.profile === "main";
  });
});

test("a tenant that may not use the fallback waits, until it may", async () => {
  const before = world.providers.spare.bill.length;
  const tenant = await world.tenant("barred");
  const id = await submit(tenant, tickets(5));
  await blocked(tenant, id);
  expect(world.providers.spare.bill).toHaveLength(before);

  await world.system.admin.tenants.update(tenant.id, { profiles: ["spare"] });
  expect((await finished(tenant, id)).status).toBe("succeeded");
});

test("the budget holds at the fallback's prices, and what it keeps out goes on when the profile is back", async () => {
  const tenant = await world.tenant("cheap", { profiles: ["spare"], budget: { usd: 0.03 } });
  const id = await submit(tenant, tickets(40));
  const { counts, usage } = await blocked(tenant, id);
  expect(counts.succeeded).toBeGreaterThan(0);
  expect(Number(usage.costUsd)).toBeLessThanOrEqual(0.03);
  expect((await settled(tenant, id)).items.map((item) => item.reason?.code)).toContain("budget_exceeded");

  world.providers.cheap.behave(undefined);
  const batch = await finished(tenant, id);
  expect(batch.status).toBe("succeeded");
  expect(Number(batch.usage.costUsd)).toBeLessThanOrEqual(0.03);
});

test("with every fallback down, documents resume on the first to return, and keep to its limits", async () => {
  const { narrow } = world.providers;
  const tenant = await world.tenant("first", { profiles: ["second", "narrow"] });
  const id = await submit(tenant, tickets(40));
  await blocked(tenant, id);
  narrow.behave(undefined);
  expect((await finished(tenant, id)).status).toBe("succeeded");
  expect(narrow.peakConcurrency).toBe(2);
});

test("a summary from builtin as the fallback says that the instructions were not followed", async () => {
  const tenant = await world.tenant("plain");
  const { items } = await summarize(tenant, tickets(1), { instructions: "In French." });
  expect(items[0].warnings).toEqual([
    { code: "fallback_used", message: expect.stringContaining("ignores instructions") },
  ]);
});
