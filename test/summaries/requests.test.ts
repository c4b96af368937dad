import { setTimeout as sleep } from "node:timers/promises";
import { collect } from "@penstock/testkit/system";
import { until } from "@penstock/testkit/until";
import { expect, test } from "vitest";
import {
  billed,
  blocked,
  finished,
  holdAnswers,
  longText,
  settled,
  summarize,
  tickets,
  tokensOf,
  useSummaries,
} from "./setup.ts";

const { world } = useSummaries({ slow: { contextTokens: 1000 }, hung: {}, lost: {}, capped: {} });
const update = (tenant, changes) => world.system.admin.tenants.update(tenant.id, changes);
const submit = async (tenant, items) => (await tenant.submit({ kind: "summary", items })).id;

test("a cancel lets the calls that were sent finish and be billed, and starts no other", async () => {
  const provider = world.providers.slow;
  const answer = holdAnswers(provider);
  const tenant = await world.tenant("slow", { limits: { summary: { concurrency: 3 } } });
  const id = await submit(tenant, [{ ref: "long", text: longText(20) }, ...tickets(9)]);
  await provider.received(3);
  await tenant.batches.cancel(id);
  // Longer than a call is given when it must be cut off.
  await sleep(6000);
  answer();

  const { batch } = await settled(tenant, id);
  expect(batch.counts).toMatchObject({ succeeded: 2, cancelled: 8 });
  expect(provider.bill).toHaveLength(3);
  expect(tokensOf(batch.usage)).toBe(billed(provider.bill));
  expect(await tenant.usage()).toMatchObject({ held: { tokens: 0 }, unknown: { tokens: 0 } });
});

test("a long document sends no further part once it is cancelled, even before its worker has heard", async () => {
  const provider = world.providers.slow;
  const before = provider.bill.length;
  const answer = holdAnswers(provider);
  const tenant = await world.tenant("slow");
  const id = await submit(tenant, [{ ref: "long", text: longText(20) }]);
  await provider.received(before + 1);
  await tenant.batches.cancel(id);
  answer();
  expect((await tenant.wait(id)).status).toBe("cancelled");
  expect(provider.bill).toHaveLength(before + 1);
});

test("erasing a ref does not wait for its call, even after a cancel, and no text comes back", async () => {
  const provider = world.providers.hung;
  const answer = holdAnswers(provider);
  const tenant = await world.tenant("hung");
  const id = await submit(tenant, tickets(1));
  await provider.received(1);
  await tenant.batches.cancel(id);
  await sleep(1500);
  await tenant.items.remove("T-0");
  answer();
  expect(provider.inFlight).toBe(0);
  const kept = "select from texts where tenant_id = $1 union all select from summaries where tenant_id = $1";
  expect(await world.system.sql(kept, [tenant.id])).toEqual([]);
});

test("nothing is spent on a profile that the tenant has lost, by a retry or by documents that resume", async () => {
  const provider = world.providers.lost;
  provider.behave(() => "refusal");
  const tenant = await world.tenant("lost");
  const { batch } = await summarize(tenant, tickets(1, "refused"));
  provider.behave(undefined);
  await update(tenant, { budget: { usd: 0 } });
  const waiting = await submit(tenant, tickets(3));
  await blocked(tenant, waiting);

  await update(tenant, { profile: "builtin", budget: { usd: null } });
  await expect(tenant.batches.retry(batch.id, { states: ["rejected"] })).rejects.toMatchObject({
    status: 403,
    code: "profile_not_allowed",
  });
  await until("the documents to say why they wait", async () =>
    (await collect(tenant.batches.items(waiting))).every(
      (item) => item.reason?.code === "profile_not_allowed",
    ),
  );
  expect(provider.bill).toHaveLength(1);

  await update(tenant, { profiles: ["lost"] });
  expect((await finished(tenant, waiting)).status).toBe("succeeded");
});

test("retries do not take a tenant past maxOutstanding, even side by side", async () => {
  const tenant = await world.tenant("capped", { budget: { usd: 0 }, limits: { maxOutstanding: 5 } });
  const ids = [];
  for (const name of ["a", "b", "c"]) {
    const id = await submit(tenant, [...tickets(4, name), { ref: "empty", text: "" }]);
    await blocked(tenant, id);
    await tenant.batches.cancel(id);
    ids.push(id);
  }
  // The client would wait and ask again after a 429.
  const retry = (id) =>
    fetch(`${world.system.info.url}/v1/batches/${id}/retry`, {
      method: "POST",
      headers: { authorization: `Bearer ${tenant.key}`, "content-type": "application/json" },
      body: JSON.stringify({ states: ["cancelled", "rejected"] }),
    });
  const answers = await Promise.all(ids.map(retry));
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 429, 429]);
  const batches = await collect(tenant.batches.list());
  expect(batches.map(({ counts }) => counts.cancelled).sort()).toEqual([0, 4, 4]);
});

test("a batch names instructions that builtin ignores, and a profile that no worker has", async () => {
  const tenant = await world.tenant("capped", { profiles: ["misspelt"] });
  const warningsOf = async (options) =>
    (await tenant.submit({ kind: "summary", items: tickets(1), ...options })).warnings;
  expect(await warningsOf({ instructions: "In French." })).toEqual([]);
  expect(await warningsOf({ profile: "builtin" })).toEqual([]);
  expect(await warningsOf({ profile: "builtin", instructions: "In French." })).toMatchObject([
    { code: "instructions_ignored" },
  ]);
  expect(await warningsOf({ profile: "misspelt" })).toEqual([
    { code: "profile_unavailable", message: expect.stringContaining('"misspelt"') },
  ]);
});

test("creating or changing a tenant names the profiles that no worker has, and the answer can be sent back", async () => {
  const { tenants } = world.system.admin;
  const created = await tenants.create({ id: "hopeful", profile: "fsat", profiles: ["slow", "builtin"] });
  expect(created.warnings).toEqual([
    { code: "profile_unavailable", message: expect.stringContaining('"fsat"') },
  ]);
  expect((await tenants.update("hopeful", { ...created, profile: "slow" })).warnings).toEqual([]);
});
