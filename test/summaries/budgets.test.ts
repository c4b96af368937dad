import { once } from "node:events";
import { parseUsd } from "@penstock/contracts";
import { collect } from "@penstock/testkit/system";
import { until } from "@penstock/testkit/until";
import { expect, test } from "vitest";
import { billed, finished, longText, settled, summarize, tickets, tokensOf, useSummaries } from "./setup.ts";

const { world } = useSummaries({
  slow: { mock: { latencyMs: 150 } },
  quick: {},
  narrow: { contextTokens: 1000, mock: { contextTokens: 1000 } },
  moody: {},
  picky: {},
});

const setBudget = (tenant, budget) => world.system.admin.tenants.update(tenant.id, { budget });

test.each(["tokens", "usd"])(
  "a budget in %s is nearly used up and never passed, and raising it resumes the rest",
  async (unit) => {
    const provider = world.providers.slow;
    const sample = (await summarize(await world.tenant("slow"), tickets(101, unit).slice(100))).batch.usage;
    const worth = (documents) => ({
      [unit]: documents * (unit === "usd" ? Number(sample.costUsd) : tokensOf(sample)),
    });
    const share = (usage, documents) =>
      (unit === "usd" ? Number(usage.costUsd) : tokensOf(usage)) / worth(documents)[unit];
    const tenant = await world.tenant("slow", { budget: worth(200) });
    const before = provider.bill.length;

    const { batch, items } = await summarize(tenant, tickets(600, unit));
    expect(batch.status).toBe("blocked");
    expect(tokensOf(batch.usage)).toBe(billed(provider.bill.slice(before)));
    expect(share(batch.usage, 200)).toBeGreaterThan(0.9);
    expect(share(batch.usage, 200)).toBeLessThanOrEqual(1);
    expect(items.findLast((item) => item.state === "blocked")).toMatchObject({
      failures: 0,
      reason: { code: "budget_exceeded" },
    });

    await setBudget(tenant, worth(400));
    const raised = await tenant.wait(batch.id);
    expect(raised.status).toBe("blocked");
    expect(share(raised.usage, 400)).toBeGreaterThan(0.9);
    expect(share(raised.usage, 400)).toBeLessThanOrEqual(1);

    await setBudget(tenant, { [unit]: null });
    expect((await tenant.wait(batch.id)).status).toBe("succeeded");
    expect(provider.bill.length - before).toBe(600);
  },
  120_000,
);

test("calls in flight from two processes never hold more than the budget", async () => {
  const provider = world.providers.quick;
  const probe = await world.tenant("quick");
  await summarize(probe, tickets(1));
  const answers = new EventTarget();
  const released = once(answers, "go");
  provider.behave(() => ({ is: "ok", until: released }));
  await probe.submit({ kind: "summary", items: tickets(101, "held").slice(100) });
  const hold = await until("a hold", async () => (await probe.usage()).held.tokens);

  const tenant = await world.tenant("quick", { budget: { tokens: Math.floor(hold * 64.5) } });
  const { id } = await tenant.submit({ kind: "summary", items: tickets(300, "held").slice(100) });
  await until(
    "a document that waits for the holds",
    async () => (await tenant.batches.get(id)).counts.retryable > 0,
  );
  await provider.received(66);
  expect(provider.inFlight).toBe(65);
  expect((await tenant.usage()).held.tokens).toBe(64 * hold);

  provider.behave(undefined);
  answers.dispatchEvent(new Event("go"));
  expect(tokensOf((await tenant.wait(id)).usage)).toBeLessThanOrEqual(hold * 64.5);
});

test("a document that cannot fit is blocked before any part is paid for, and smaller ones go on", async () => {
  const tenant = await world.tenant("narrow", { budget: { tokens: 10_000 } });
  const { items } = await summarize(tenant, [{ ref: "long", text: longText(30) }, ...tickets(3)]);
  expect(items.map((item) => item.state)).toEqual(["blocked", "succeeded", "succeeded", "succeeded"]);
  expect(items[0].reason.message).toMatch(/needs a hold of \d+ tokens/);
  expect(world.providers.narrow.bill).toHaveLength(3);
});

test("a call that was cut off counts against the budget and is never charged, until the operator releases it", async () => {
  const { admin } = world.system;
  world.providers.quick.behave((_, nth) => (nth === 1 ? "reset" : "ok"));
  const tenant = await world.tenant("quick", { budget: { tokens: 1000 } });
  const { batch } = await summarize(tenant, tickets(1, "cut"));
  const [call] = await collect(admin.calls.list({ tenant: tenant.id }));
  expect(batch).toMatchObject({ status: "blocked", usage: { costUsd: "0" } });
  expect((await tenant.usage()).unknown).toEqual(call.hold);

  await admin.calls.release(call.id, "Not on the provider's invoice");
  const { entries } = await settled(tenant, batch.id);
  expect(entries[0].calls.map((each) => each.outcome)).toEqual(["released", "measured"]);
  expect(entries[0].usage).toEqual(entries[0].calls[1].usage);
  expect((await tenant.usage()).unknown.tokens).toBe(0);
  await expect(admin.calls.release(entries[0].calls[1].id, "No")).rejects.toMatchObject({ status: 409 });
  world.providers.quick.behave(undefined);
});

test("spending counts in the month of its hold, and both months' statements say so", async () => {
  const provider = world.providers.quick;
  const answers = new EventTarget();
  provider.behave(() => ({ is: "ok", until: once(answers, "go") }));
  const tenant = await world.tenant("quick");
  const { id } = await tenant.submit({ kind: "summary", items: tickets(1, "month") });
  await until("the call", () => provider.inFlight);
  const [{ month }] = await world.system.sql(
    "update calls set month = month - interval '1 month' where tenant_id = $1 returning to_char(month, 'YYYY-MM') as month",
    [tenant.id],
  );
  provider.behave(undefined);
  answers.dispatchEvent(new Event("go"));
  const { usage } = await tenant.wait(id);

  const amount = { tokens: tokensOf(usage), costUsd: usage.costUsd };
  const none = { tokens: 0, costUsd: "0" };
  expect(parseUsd(usage.costUsd)).toBeGreaterThan(0n);
  expect(await tenant.usage()).toMatchObject({
    documents: 1,
    usage,
    spent: none,
    carriedIn: amount,
    notEntered: none,
  });
  expect(await tenant.usage(month)).toMatchObject({
    documents: 0,
    spent: amount,
    carriedOut: amount,
    notEntered: none,
    held: none,
  });
});

test.each([
  ["a spent quota", { quotaSpent: true }, "provider_quota"],
  ["a bad key", { apiKey: "another" }, "provider_unauthorized"],
])(
  "%s blocks documents without failing them or calling for each, and they resume when it is mended",
  async (name, fault, code) => {
    const provider = world.providers.moody;
    provider.set(fault);
    const before = provider.bill.length;
    const tenant = await world.tenant("moody", { limits: { summary: { concurrency: 4 } } });
    const { batch, items } = await summarize(tenant, tickets(100, name));
    expect(batch.status).toBe("blocked");
    for (const item of items.filter((each) => each.state === "blocked"))
      expect(item).toMatchObject({ failures: 0, reason: { code } });
    expect(provider.bill.length - before).toBeLessThan(20);

    provider.set({ quotaSpent: false, apiKey: undefined });
    expect((await finished(tenant, batch.id)).status).toBe("succeeded");
  },
);

test("documents that the provider forbids while it answers others are rejected in the end, and block nobody for good", async () => {
  world.providers.picky.behave(({ text }) => (text.startsWith("bad") ? "forbidden" : "ok"));
  const [tenant, neighbour] = [await world.tenant("picky"), await world.tenant("picky")];
  const { id } = await tenant.submit({ kind: "summary", items: tickets(2, "bad") });
  let sent = 0;
  const batch = await until(
    "the forbidden documents to end",
    async () => {
      await finished(
        neighbour,
        (await neighbour.submit({ kind: "summary", items: tickets(1, `good${sent++}`) })).id,
      );
      return tenant.batches.get(id).then((each) => each.finishedAt && each);
    },
    100_000,
  );
  expect(batch.counts.rejected).toBe(2);
  expect((await neighbour.usage()).documents).toBe(sent);
}, 120_000);

test("the same import again, after the key is mended, runs to the end", async () => {
  const provider = world.providers.moody;
  provider.set({ apiKey: "another" });
  const tenant = await world.tenant("moody");
  const file = tickets(30, "mended")
    .map((ticket) => JSON.stringify(ticket))
    .join("\n");
  const run = async () => tenant.wait((await tenant.import(file, { kind: "summary", resume: true })).id);
  const first = await run();
  expect(first.status).toBe("blocked");
  provider.set({ apiKey: undefined });
  expect(await run()).toMatchObject({ id: first.id, status: "succeeded" });
});

test("long documents that lose a call each do not wait for each other's reserves for ever", async () => {
  const provider = world.providers.narrow;
  const answers = new EventTarget();
  const released = once(answers, "go");
  provider.behave(() => ({ is: "reset", until: released }));
  const tenant = await world.tenant("narrow");
  const { id } = await tenant.submit({
    kind: "summary",
    items: ["A", "B"].map((ref) => ({ ref, text: `${ref}. ${longText(20)}` })),
  });
  await until("both first parts", () => provider.inFlight === 2);
  await setBudget(tenant, { tokens: (await tenant.usage()).held.tokens });

  provider.behave(undefined);
  answers.dispatchEvent(new Event("go"));
  expect((await tenant.wait(id)).status).toBe("succeeded");
});

test("a profile that the workers do not have blocks its documents and says so", async () => {
  const tenant = await world.tenant("misspelt");
  const { batch, items } = await summarize(tenant, tickets(1));
  expect(items).toMatchObject([
    {
      state: "blocked",
      reason: { code: "profile_unavailable", message: expect.stringContaining("misspelt") },
    },
  ]);
  await tenant.batches.cancel(batch.id);
  expect((await settled(tenant, batch.id)).entries).toMatchObject([{ state: "cancelled", basis: "none" }]);
});
