import { hash } from "node:crypto";
import { collect } from "@penstock/testkit/system";
import { expect, test } from "vitest";
import { finish, tablesHolding, useScene } from "../reconciliation/scene.ts";

const scene = useScene("a folder");
const ticket = (card) => `Charge ${card} again for order 4006381333931, and write to ada@shop.test.`;
const request = (card) => ({ kind: "summary", items: [{ ref: "T-1", text: ticket(card) }] });

test("a card number reaches neither the provider nor any table, and a warning says that it was masked", async () => {
  const { system, provider } = scene;
  const sent = [];
  provider.behave(({ text }) => void sent.push(text));
  const desk = await system.tenant({ profile: "model" });
  const [item] = await finish(desk, request("4111111111111111"));

  expect(item).toMatchObject({ state: "succeeded", warnings: [{ code: "redacted" }] });
  expect(sent).toEqual([expect.stringContaining(ticket("[card number]"))]);
  expect(await tablesHolding(system, "4111111111111111")).toEqual([]);
  const [entry] = await collect(desk.ledger.list());
  expect(entry.contentHash).toBe(hash("sha256", ticket("[card number]")));
  const { items } = await desk.preview(`id,text\n1,"${ticket("4111111111111111")}"`, { kind: "summary" });
  expect(items[0].text).toBe(ticket("[card number]"));
});

test("no stored hash of a request tells one card number from another, and a repeat still finds its batch", async () => {
  const { system } = scene;
  const desk = await system.tenant();
  const submit = (body, idempotencyKey) => desk.submit(body, { idempotencyKey });
  const first = await submit(request("4111111111111111"), "a");
  await submit(request("5555555555554444"), "b");
  const hashes = "select distinct request_hash from batches where tenant_id = $1 and phase = 'visible'";
  expect(await system.sql(hashes, [desk.id])).toHaveLength(1);

  expect((await submit(request("4111111111111111"), "a")).id).toBe(first.id);
  await expect(submit(request("nothing"), "a")).rejects.toMatchObject({ code: "idempotency_key_reused" });
});

test("a tenant chooses what is masked", async () => {
  const { system } = scene;
  const desk = await system.tenant();
  expect((await system.admin.tenants.update(desk.id, { redact: ["email"] })).redact).toEqual(["email"]);
  const [item] = await finish(desk, request("5105105105105100"));
  expect(await system.sql("select text from texts where item_id = $1", [item.id])).toEqual([
    { text: ticket("5105105105105100").replace("ada@shop.test", "[email address]") },
  ]);
});
