import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { type Delivery, type TenantSettingsInput, WebhookEvent } from "@penstock/contracts";
import { announceStops, claimDeliveries } from "@penstock/engine";
import { openDatabase } from "@penstock/postgres";
import { mockProfile } from "@penstock/testkit/mock-profile";
import { startMockProvider } from "@penstock/testkit/mock-provider";
import { collect, type System, startSystem, type TestTenant } from "@penstock/testkit/system";
import { until } from "@penstock/testkit/until";
import { Webhook } from "standardwebhooks";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";

const SECRET = `whsec_${Buffer.from("thirty-two bytes of signing key.").toString("base64")}`;
const provider = await startMockProvider();
let system: System;

beforeAll(async () => {
  const fast = mockProfile(provider);
  system = await startSystem({
    env: { PENSTOCK_ALLOW_SOURCES: "127.0.0.1", PENSTOCK_MAX_FAILURES: "1", PENSTOCK_PROBE_MS: "1000" },
    profiles: { fast },
  });
});
afterAll(() => Promise.all([system?.stop(), provider.close()]));

type Answer = (response: ServerResponse, nth: number) => unknown;

async function startReceiver(answer: Answer = (response) => response.end(), address = "127.0.0.1") {
  const posts: { path?: string; headers: Record<string, string>; body: string; event: WebhookEvent }[] = [];
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const headers = request.headers as Record<string, string>;
    answer(
      response,
      posts.push({ path: request.url, headers, body, event: WebhookEvent.parse(JSON.parse(body)) }),
    );
  });
  await once(server.listen(0, address), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://${address}:${(server.address() as AddressInfo).port}/hook?token=url-token`;
  return { url, posts, nth: (n: number) => until(`webhook ${n}`, () => posts[n - 1]) };
}

async function setUp(answer?: Answer, settings?: TenantSettingsInput) {
  const receiver = await startReceiver(answer);
  return {
    ...receiver,
    tenant: await system.tenant({ webhook: { url: receiver.url, secret: SECRET }, ...settings }),
  };
}

const submit = (tenant: TestTenant, ...texts: string[]) =>
  tenant.submit({ kind: "summary", items: texts.map((text, n) => ({ ref: `${n}`, text })) });

const asAdmin = (path: string, method = "GET") =>
  fetch(system.info.url + path, { method, headers: { authorization: `Bearer ${system.info.adminKey}` } });

async function deliveries(tenant: TestTenant, query = ""): Promise<Delivery[]> {
  return (
    (await (await asAdmin(`/v1/deliveries?tenant=${tenant.id}&${query}`)).json()) as { data: Delivery[] }
  ).data;
}
const deliveryIn = (tenant: TestTenant, state: string) =>
  until(`a ${state} delivery`, async () => (await deliveries(tenant, `state=${state}`))[0]);
const makeDue = (tenant: TestTenant) =>
  system.sql("update deliveries set due_at = now() where tenant_id = $1 and due_at is not null", [tenant.id]);
const reconcilerPid = () =>
  system.info.services.find((service) => service.name === "reconciler")?.pid as number;

test("a batch that ends is announced once, signed, with what the API says of it", async () => {
  const { tenant, nth } = await setUp(undefined, { profile: "fast" });
  const batch = await tenant.wait((await submit(tenant, "The mug is chipped.", "The lamp is late.", " ")).id);
  const { path, headers, body } = await nth(1);

  expect(batch).toMatchObject({ status: "partial", usage: { costUsd: expect.stringMatching(/[1-9]/) } });
  expect(new Webhook(SECRET).verify(body, headers)).toEqual({
    type: "batch.finished",
    timestamp: expect.any(String),
    data: { ...batch, tenant: tenant.id },
  });
  expect(() => new Webhook("whsec_b3RoZXI=").verify(body, headers)).toThrow();
  expect([path, headers["content-type"]]).toEqual(["/hook?token=url-token", "application/json"]);
  await deliveryIn(tenant, "delivered");
  expect(await deliveries(tenant)).toMatchObject([
    { id: headers["webhook-id"], attempts: 1, nextAttemptAt: null },
  ]);
});

test.each([
  ["c2VjcmV0LXdpdGhvdXQtcHJlZml4", [undefined, "raw"]],
  ["correct horse battery staple", ["raw"]],
  ["whsec_not-base64", ["raw"]],
] as const)("the secret %j verifies as a receiver would read it", async (secret, formats) => {
  const { url, nth } = await startReceiver();
  await submit(await system.tenant({ webhook: { url, secret } }), "Hello there.");
  const { body, headers, event } = await nth(1);
  for (const format of formats) expect(new Webhook(secret, { format }).verify(body, headers)).toEqual(event);
});

test("a batch whose every row is rejected is announced", async () => {
  const { tenant, nth } = await setUp();
  await submit(tenant, " ");
  expect((await nth(1)).event).toMatchObject({ type: "batch.finished", data: { status: "failed" } });
});

test("a batch is announced again after each retry, even if it ends the same", async () => {
  provider.behave((_, nth) => (nth <= 2 ? "empty" : "ok"));
  onTestFinished(() => provider.behave(undefined));
  const { tenant, nth, posts } = await setUp(undefined, { profile: "fast" });
  const { id } = await submit(tenant, "Twice unlucky.");
  for (const n of [1, 2]) await nth(n).then(() => tenant.batches.retry(id));
  await nth(3);
  expect(posts.map((post) => post.event.data.status)).toEqual(["failed", "failed", "succeeded"]);
  expect(new Set(posts.map((post) => post.headers["webhook-id"])).size).toBe(3);
});

test("a blocked batch is announced once however often it is probed, and again when it ends", async () => {
  provider.set({ quotaSpent: true });
  const { tenant, nth, posts } = await setUp(undefined, { profile: "fast" });
  const { id } = await submit(tenant, "Where is my teapot?", "Where is my plant?");
  expect((await nth(1)).event).toMatchObject({
    type: "batch.blocked",
    data: { status: "blocked", finishedAt: null },
  });
  const attempts = async () =>
    (await collect(tenant.batches.items(id))).reduce((sum, item) => sum + item.attempt, 0);
  const before = await attempts();
  await until("two probes", async () => (await attempts()) >= before + 2);
  await tenant.wait(id);
  expect(await deliveries(tenant)).toHaveLength(1);

  provider.set({ quotaSpent: false });
  await until("the end", () => posts.at(-1)?.event.data.status === "succeeded");
  await until("nothing left to send", async () => (await deliveries(tenant, "state=pending")).length === 0);
  expect(posts).toHaveLength(2);
});

test("a batch that gets further on a raised budget and blocks again is announced again", async () => {
  const { tenant, nth } = await setUp(undefined, { profile: "fast", budget: { tokens: 1 } });
  const { id } = await submit(tenant, ...Array.from({ length: 100 }, (_, n) => `Order ${n} is late.`));
  await nth(1);
  await system.admin.tenants.update(tenant.id, { budget: { tokens: 3000 } });
  const { data } = (await nth(2)).event;
  expect(data.counts.succeeded).toBeGreaterThan(0);
  expect(data).toMatchObject({ status: "blocked", counts: (await tenant.batches.get(id)).counts });
});

test("cancelling a batch that its budget blocks ends it", async () => {
  const { tenant, nth } = await setUp(undefined, { profile: "fast", budget: { tokens: 1 } });
  const { id } = await submit(tenant, "Too dear.");
  expect((await nth(1)).event.type).toBe("batch.blocked");
  await tenant.batches.cancel(id);
  expect((await nth(2)).event).toMatchObject({ type: "batch.finished", data: { status: "cancelled" } });
});

test("a refused webhook is sent again unchanged, for more than a day, and the operator can see and resend it", async () => {
  let mended = false;
  const { tenant, posts } = await setUp((response) =>
    response.writeHead(mended ? 204 : 500).end("receiver-words"),
  );
  await submit(tenant, "Hello there.");
  let delivery = await deliveryIn(tenant, "retrying");
  let waitedMs = 0;
  while (delivery.state === "retrying") {
    const { attempts, nextAttemptAt } = delivery;
    waitedMs += Date.parse(nextAttemptAt ?? "") - Date.now();
    await system.sql("update deliveries set due_at = now(), error = null where id = $1", [delivery.id]);
    delivery = await until("the next attempt", async () =>
      (await deliveries(tenant)).find((each) => each.attempts > attempts && each.error),
    );
  }
  expect(waitedMs).toBeGreaterThan(86_400_000);
  expect(delivery).toMatchObject({ state: "failed", attempts: 12, error: "The receiver answered 500." });
  await until("the log line", () =>
    new RegExp(`"delivery":"${delivery.id}".*"state":"failed"`).test(system.logs()),
  );

  mended = true;
  expect((await asAdmin(`/v1/deliveries/${delivery.id}/retry`, "POST")).status).toBe(202);
  expect(await deliveryIn(tenant, "delivered")).toMatchObject({ error: null });
  expect(new Set(posts.map((post) => post.headers["webhook-id"] + post.body)).size).toBe(1);
});

test("a redirect is not followed, Retry-After is kept to, and 410 ends the attempts", async () => {
  const elsewhere = await startReceiver();
  const { tenant } = await setUp((response, nth) =>
    response.writeHead(nth === 1 ? 307 : 410, { location: elsewhere.url, "retry-after": 3600 }).end(),
  );
  await submit(tenant, "Hello there.");
  const { error, nextAttemptAt } = await deliveryIn(tenant, "retrying");
  expect(error).toContain("Redirects are not followed");
  expect(Date.parse(nextAttemptAt ?? "") - Date.now()).toBeGreaterThan(3_000_000);
  await makeDue(tenant);
  expect(await deliveryIn(tenant, "failed")).toMatchObject({ attempts: 2 });
  expect(elsewhere.posts).toEqual([]);
});

test("an address that is not allowed is not reached, and a mended URL gets what was waiting", async () => {
  const forbidden = await startReceiver(undefined, "127.0.0.2");
  const tenant = await system.tenant({ webhook: { url: forbidden.url, secret: SECRET } });
  await submit(tenant, "Hello there.");
  expect((await deliveryIn(tenant, "retrying")).error).toContain("PENSTOCK_ALLOW_SOURCES");
  const { url, nth } = await startReceiver();
  await system.admin.tenants.update(tenant.id, { webhook: { url, secret: SECRET } });
  await nth(1);
  expect(forbidden.posts).toEqual([]);
});

test("a receiver that hangs holds eight slots until the deadline, and delays no other tenant", async () => {
  const hanging = await setUp(() => {});
  for (let n = 0; n < 30; n++) await submit(hanging.tenant, " ");
  await hanging.nth(8);
  const other = await setUp();
  await submit(other.tenant, " ");
  await other.nth(1);
  expect(hanging.posts).toHaveLength(8);
  expect((await deliveryIn(hanging.tenant, "retrying")).error).toBe("There was no answer within 15 seconds.");

  await system.admin.tenants.update(hanging.tenant.id, { webhook: null });
  expect((await deliveryIn(hanging.tenant, "failed")).error).toBe("The tenant no longer has a webhook.");
  await system.sql("delete from deliveries where tenant_id = $1", [hanging.tenant.id]);
}, 120_000);

test.each(["SIGTERM", "SIGKILL"])("a webhook in flight outlives the reconciler's %s", async (signal) => {
  const { tenant, nth } = await setUp((response, n) => n > 1 && response.end());
  await submit(tenant, " ");
  const first = await nth(1);
  process.kill(reconcilerPid(), signal);
  // In place of waiting for the lease to run out.
  if (signal === "SIGKILL") await makeDue(tenant);
  expect((await nth(2)).headers["webhook-id"]).toBe(first.headers["webhook-id"]);
  expect((await deliveryIn(tenant, "delivered")).attempts).toBe(signal === "SIGKILL" ? 2 : 1);
});

test("replicas never take the same delivery, and a small tenant goes before a large one's backlog", async () => {
  const [large, small] = [await setUp(), await setUp()];
  const db = openDatabase(system.info.databaseUrl);
  const pid = reconcilerPid();
  process.kill(pid, "SIGSTOP");
  onTestFinished(() => db.close().then(() => void process.kill(pid, "SIGCONT")));
  for (let n = 0; n < 40; n++) await submit(large.tenant, " ");
  await submit(small.tenant, " ");

  await announceStops(db);
  const claim = (total: number, busy = new Map()) =>
    claimDeliveries(db, { total, perTenant: 8, busy }, 600_000);
  expect(await claim(1, new Map([[large.tenant.id, 1]]))).toMatchObject([{ tenant: small.tenant.id }]);
  const taken: string[] = [];
  await until("all to be taken", async () => {
    for (const claimed of await Promise.all([claim(5), claim(5), claim(5), claim(5)]))
      taken.push(...claimed.map((each) => each.id));
    return taken.length >= 40;
  });
  expect(taken.sort()).toEqual((await deliveries(large.tenant)).map((each) => each.id).sort());
});

test("the secret is not shown to a tenant or logged, and survives settings that are sent back", async () => {
  const { tenant, url } = await setUp();
  const { tenant: seen } = await tenant.me();
  expect(seen?.webhook).toEqual({ url });
  for (const settings of [seen, await system.admin.tenants.get(tenant.id)])
    expect((await system.admin.tenants.update(tenant.id, settings as TenantSettingsInput)).webhook).toEqual({
      url,
      secret: SECRET,
    });
  expect(
    [SECRET.slice(6), "url-token", "receiver-words"].filter((words) => system.logs().includes(words)),
  ).toEqual([]);
});

test.each([
  [{ url: "ftp://shop.test/hook", secret: SECRET }, "webhook.url"],
  [{ url: "https://me:word@shop.test/hook", secret: SECRET }, "user and password"],
  [{ url: "https://shop.test/hook" }, "webhook.secret"],
])("the setting %j is refused", async (webhook, cause) => {
  await expect(system.tenant({ webhook } as TenantSettingsInput)).rejects.toThrow(cause);
});

test("a tenant without a webhook leaves no deliveries", async () => {
  const tenant = await system.tenant();
  await tenant.wait((await submit(tenant, "Hello there.")).id);
  expect(await deliveries(tenant)).toEqual([]);
});
