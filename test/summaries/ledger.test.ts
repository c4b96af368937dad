import { formatUsd, parseUsd } from "@penstock/contracts";
import { sum } from "@penstock/testkit/sum";
import { collect } from "@penstock/testkit/system";
import { until } from "@penstock/testkit/until";
import { expect, test } from "vitest";
import { billed, longText, PRICES, settled, summarize, tickets, tokensOf, useSummaries } from "./setup.ts";

const { world, key } = useSummaries(
  {
    plain: {},
    claude: { provider: "anthropic" },
    troubled: { timeoutSeconds: 3, mock: { latencyMs: 20 } },
    quoting: {},
    narrow: { contextTokens: 1000, mock: { contextTokens: 1000 } },
    boastful: { contextTokens: 8000, mock: { contextTokens: 1000 } },
  },
  { PENSTOCK_LOG_LEVEL: "debug" },
);

test.each(["plain", "claude"])(
  "a summary from %s is billed exactly as the provider counted it",
  async (profile) => {
    const provider = world.providers[profile];
    provider.behave(() => "cached");
    const tenant = await world.tenant(profile);
    const { batch, items, entries } = await summarize(tenant, tickets(1));
    const [{ tokens, requestId }] = provider.bill;

    const picodollars =
      (tokens.inputTokens + tokens.cacheWriteTokens) * 150_000 +
      tokens.cacheReadTokens * 75_000 +
      tokens.outputTokens * 600_000;
    const usage = { ...tokens, costUsd: formatUsd(BigInt(picodollars)) };
    expect(tokens.cacheReadTokens).toBeGreaterThan(0);
    expect(items).toMatchObject([{ state: "succeeded", summary: expect.stringContaining("parcel"), usage }]);
    expect(entries).toMatchObject([
      {
        ref: "T-0",
        state: "succeeded",
        profile,
        model: "m",
        prices: PRICES,
        basis: "measured",
        usage,
        calls: [{ requestId, outcome: "measured", usage }],
      },
    ]);
    expect(batch.usage).toEqual(usage);
    expect(await tenant.usage()).toMatchObject({
      documents: 1,
      usage,
      spent: { costUsd: usage.costUsd },
      held: { tokens: 0 },
      notEntered: { tokens: 0 },
    });
    const csv = await new Response(await tenant.ledger.csv()).text();
    expect(csv).toContain(`${usage.costUsd},0.15,0.075,0.15,0.6,${requestId}`);
    provider.behave(undefined);
  },
);

test("the built-in profile needs no provider and costs nothing, and a rejected row has its entry too", async () => {
  const tenant = await world.system.tenant();
  const { items, entries } = await summarize(tenant, [...tickets(1), { ref: "empty", text: "" }]);
  expect(items[0].summary).toContain("teapot");
  expect(entries.map((entry) => [entry.ref, entry.state, entry.basis, entry.usage.costUsd])).toEqual([
    ["empty", "rejected", "none", "0"],
    ["T-0", "succeeded", "estimated", "0"],
  ]);
});

test("the same text is paid for once, unless the instructions or the tenant differ", async () => {
  const { bill } = world.providers.plain;
  const [tenant, neighbour] = [await world.tenant("plain"), await world.tenant("plain")];
  const copies = Array.from({ length: 20 }, (_, n) => ({
    ref: `copy-${n}`,
    text: tickets(1, "same")[0].text,
  }));
  const before = bill.length;
  const { items, entries } = await summarize(tenant, copies);

  expect(bill.length - before).toBe(1);
  expect(new Set(items.map((item) => item.summary)).size).toBe(1);
  const [paid, ...others] = entries.toSorted((a, b) => a.basis.localeCompare(b.basis));
  expect(paid.basis).toBe("measured");
  for (const entry of others)
    expect(entry).toMatchObject({
      basis: "reused",
      reusedFrom: paid.itemId,
      calls: [],
      usage: { costUsd: "0" },
    });

  await summarize(tenant, copies.slice(0, 1), { instructions: "In French." });
  await summarize(neighbour, copies.slice(0, 1));
  expect(bill.length - before).toBe(3);
});

test("a retry that a person asks for adds an entry of its own, and the database refuses to change either", async () => {
  const provider = world.providers.plain;
  provider.behave((_, nth) => (nth <= 5 ? "empty" : "ok"));
  const tenant = await world.tenant("plain");
  const { batch } = await summarize(tenant, tickets(1, "again"));
  await tenant.batches.retry(batch.id);
  const { entries } = await settled(tenant, batch.id);
  provider.behave(undefined);

  expect(entries.map((entry) => [entry.state, entry.calls.length])).toEqual([
    ["failed", 5],
    ["succeeded", 1],
  ]);
  expect(sum(entries.map((entry) => tokensOf(entry.usage)))).toBe(
    billed(provider.bill.filter((each) => each.text.startsWith("again"))),
  );
  for (const change of ["update ledger set cost = 0", "delete from ledger", "truncate ledger"]) {
    await expect(world.system.sql(change)).rejects.toThrow("append-only");
  }
});

test("a long document is split, and a retry does not pay for finished parts again", async () => {
  const provider = world.providers.narrow;
  provider.behave(() => (provider.bill.length === 3 ? "server_error" : "ok"));
  const tenant = await world.tenant("narrow");
  const { items, entries } = await summarize(tenant, [{ ref: "long", text: longText(30) }]);

  const paid = provider.bill.filter((each) => each.status === 200);
  expect(items).toMatchObject([{ state: "succeeded", failures: 0 }]);
  expect(paid.length).toBeGreaterThan(5);
  expect(new Set(paid.map((each) => each.text)).size).toBe(paid.length);
  expect(entries[0].calls.map((call) => call.requestId)).toEqual(provider.bill.map((each) => each.requestId));
  expect(await tenant.usage()).toMatchObject({ spent: { tokens: billed(paid) }, held: { tokens: 0 } });
  expect(await world.system.sql("select from parts")).toEqual([]);
});

test("a document is split smaller when the model's context is less than its profile says", async () => {
  const { items } = await summarize(await world.tenant("boastful"), [{ ref: "long", text: longText(20) }]);
  expect(world.providers.boastful.bill[0].status).toBe(400);
  expect(items).toMatchObject([{ state: "succeeded", failures: 0 }]);
});

test("2,000 documents, a troubled provider and a killed worker leave every request accounted for", async () => {
  const provider = world.providers.troubled;
  const first = (behaviour) => (nth) => (nth === 1 ? behaviour : "ok");
  const troubles = {
    1: { behave: first("server_error") },
    2: { behave: first("hang") },
    3: { behave: () => "truncated", ends: "rejected" },
    4: { behave: () => "refusal", ends: "rejected" },
    5: { behave: first("malformed") },
    6: { behave: () => "missing_usage" },
    7: { behave: first("reset") },
    8: { behave: first({ is: "rate_limited", retryAfterMs: 20 }) },
    9: { behave: first("truncated") },
  };
  provider.behave(({ text }, nth) => troubles[Number(/\d+/.exec(text)) % 50]?.behave(nth));
  // With all 2,000 calls in flight at once, a busy machine lets healthy ones run into the timeout.
  const tenant = await world.tenant("troubled", {
    limits: { summary: { perSecond: 1e6, concurrency: 100 } },
  });
  const { id } = await tenant.submit({ kind: "summary", items: tickets(2000) });
  await provider.received(1000);
  const [busiest] = await world.system.sql(
    "select worker_id as id from items where state = 'running' group by 1 order by count(*) desc",
  );
  const { pid } = world.system.info.services.find((service) => busiest.id.includes(`-${service.pid}-`));
  process.kill(pid, "SIGKILL");
  // The calls that hang time out together, which may block the tenant until its next probe.
  await until("the batch to end", async () => (await tenant.batches.get(id)).finishedAt, 150_000);
  const { items, entries, batch } = await settled(tenant, id);

  expect(items.map((item) => item.state)).toEqual(items.map((_, n) => troubles[n % 50]?.ends ?? "succeeded"));
  expect(items.filter((item) => item.summary)).toHaveLength(batch.counts.succeeded);
  expect(entries.map((entry) => entry.itemId).sort()).toEqual(items.map((item) => item.id).sort());
  expect(await world.system.sql("select from transitions where reason->>'code' = 'worker_lost'")).not.toEqual(
    [],
  );

  // Each request on the provider's bill is in its document's entry: by its id, or as a call that was cut off.
  const bills = new Map(items.map((item) => [item.ref, []]));
  for (const record of provider.bill) bills.get(record.text.split(" ")[0]).push(record);
  for (const { ref, calls, usage } of entries) {
    const answered = calls.filter((call) => call.outcome !== "unknown");
    const cutOff = bills
      .get(ref)
      .filter((record) => !answered.some((call) => call.requestId === record.requestId));
    expect(cutOff.length).toBeLessThanOrEqual(calls.length - answered.length);
    expect(tokensOf(usage)).toBe(sum(answered.map((call) => tokensOf(call.usage))));
    for (const call of answered.filter((each) => each.outcome === "measured")) {
      expect(call.usage).toMatchObject(
        bills.get(ref).find((record) => record.requestId === call.requestId).tokens,
      );
    }
  }

  const statement = await tenant.usage();
  const unknown = await collect(world.system.admin.calls.list({ tenant: tenant.id }));
  expect(statement.usage.costUsd).toBe(
    formatUsd(entries.reduce((total, entry) => total + parseUsd(entry.usage.costUsd), 0n)),
  );
  expect(statement).toMatchObject({
    documents: 2000,
    held: { tokens: 0 },
    unknown: { tokens: sum(unknown.map((call) => call.hold.tokens)) },
  });
  expect(unknown.length).toBeGreaterThanOrEqual(120);
}, 180_000);

test("a document's text and the provider's key appear nowhere, although the provider quotes the text in its errors", async () => {
  const { system } = world;
  const provider = world.providers.quoting;
  const marker = "zebra-marmalade-7731";
  const behaviours = [
    "server_error",
    "bad_request",
    "rate_limited",
    "refusal",
    "malformed",
    "context_exceeded",
    "truncated",
    "forbidden",
  ];
  provider.behave(({ text }, nth) => (nth === 1 ? behaviours[Number(/case (\d)/.exec(text)?.[1])] : "ok"));
  const commands = [];
  await system.redis.ping();
  const monitor = await system.redis.monitor();
  monitor.on("monitor", (_, words) => commands.push(words.join(" ")));

  const tenant = await world.tenant("quoting");
  const items = behaviours.map((_, n) => ({ ref: `m${n}`, text: `${marker} case ${n}. ${longText(1)}` }));
  const { id } = await tenant.submit({ kind: "summary", items });
  await until("every document", async () => (await tenant.batches.get(id)).finishedAt);
  await until("the last events", () => system.logs().includes(`"batch":"${id}"`));
  monitor.disconnect();

  const metrics = await Promise.all(
    system.info.services.map(({ opsUrl }) => fetch(`${opsUrl}/metrics`).then((answer) => answer.text())),
  );
  const tables = await system.sql(
    "select tablename from pg_tables where schemaname = 'public' and tablename not in ('texts', 'summaries', 'parts')",
  );
  const rows = await Promise.all(
    tables.map(({ tablename }) =>
      system.sql(`select t::text from ${tablename} t where t::text ~ $1`, [`${marker}|${key}`]),
    ),
  );
  expect(rows.flat()).toEqual([]);
  expect(commands.join()).toContain(tenant.id);
  for (const place of [system.logs(), commands.join(), ...metrics])
    expect(place).not.toMatch(new RegExp(`${marker}|${key}`));
  expect(await system.sql("select from texts where text like $1", [`${marker}%`])).toHaveLength(items.length);
});

test("each attempt logs a requested event, and a completed or failed one with its usage", async () => {
  world.providers.plain.behave((_, nth) => (nth === 1 ? "server_error" : "ok"));
  const tenant = await world.tenant("plain");
  const { batch, items } = await summarize(tenant, tickets(1, "events"));
  const events = () =>
    world.system
      .logs()
      .split("\n")
      .filter((line) => line.includes(batch.id) && line.includes('"event"'))
      .map((line) => JSON.parse(line));
  await until("four events", () => events().length === 4);

  const about = { tenant: tenant.id, batch: batch.id, document: items[0].id };
  expect(events().sort((a, b) => a.attempt - b.attempt)).toMatchObject([
    { event: "summary.requested", ...about, attempt: 1 },
    { event: "summary.failed", ...about, attempt: 1, status: "retryable", reason: "provider_unavailable" },
    { event: "summary.requested", ...about, attempt: 2 },
    { event: "summary.completed", ...about, attempt: 2, status: "succeeded", usage: items[0].usage },
  ]);
});
