import { appendFile, rm, writeFile } from "node:fs/promises";
import { connect } from "node:net";
import { join } from "node:path";
import { until } from "@penstock/testkit/until";
import { expect, test } from "vitest";
import { findBroken, PROMISES } from "./checks/index.ts";
import { CAPPED } from "./load.ts";
import { MARKER } from "./rig.ts";
import { afterFault } from "./round.ts";

const first = (kind) =>
  `(select id from items where kind = '${kind}' and state = 'succeeded' order by id limit 1)`;
const [IMAGE, DOCUMENT] = [first("thumbnail"), first("summary")];

/** Behind the backs of the triggers, which would keep the record straight or refuse. */
const tamper =
  (statement) =>
  ({ sql }) =>
    sql(`set local session_replication_role = replica; ${statement}`);

async function anObject({ sql, objects }) {
  const [{ key }] = await sql("select key from objects order by key limit 1");
  return join(objects, key);
}

const STORE = "the store holds what the manifest says, and nothing else";
const BILL = "the measured and unknown calls are the provider's bill";

/** A promise, and damage that breaks it. The damage stays, so each must add to what the checker finds. */
const DAMAGE = [
  [
    "every accepted item is on record once, and ended as it should",
    tamper(`delete from items where id = ${IMAGE}`),
  ],
  [STORE, ({ objects }) => writeFile(join(objects, "north", "stray.webp"), "x")],
  [STORE, async (rig) => appendFile(await anObject(rig), "x")],
  [STORE, async (rig) => rm(await anObject(rig))],
  ["each upload is kept once", tamper("insert into objects values ('north/uploads/x', 'committed', 1, 'x')")],
  [
    "every succeeded image has all its outputs",
    tamper(`update items set result = result #- '{outputs,0}' where id = ${IMAGE}`),
  ],
  [
    "the manifest's outputs are those of the items",
    tamper("insert into objects values ('north/x', 'committed', 1, 'x')"),
  ],
  [
    "every transition is legal, and none follows a final state",
    tamper(`insert into transitions select ${DOCUMENT}, now(), 1, 'succeeded'`),
  ],
  ["an item's history ends in its state", tamper(`delete from transitions where item_id = ${IMAGE}`)],
  ["a batch's counts are those of its items", tamper("update batches set failed = 1")],
  [
    "only the death of its worker counts against a healthy item",
    tamper(`update items set failures = 1 where id = ${IMAGE}`),
  ],
  [
    "no attempt met a bug",
    tamper(`update transitions set reason = '{"code": "internal_error"}' where item_id = ${DOCUMENT}`),
  ],
  [
    "each succeeded document has one summary, which is of its own text",
    tamper(`update summaries set text = 'other' where item_id = ${DOCUMENT}`),
  ],
  [
    "an entry charges its document's calls, but for those that were unknown",
    tamper("update ledger set cost = 2 * cost"),
  ],
  ["each document has one entry", tamper(`delete from ledger where item_id = ${DOCUMENT}`)],
  [
    "the ledger's totals are the sums of its entries",
    tamper("insert into ledger_totals values ('x', now(), gen_random_uuid(), 1, 0, 0, 0, 0, 0)"),
  ],
  [BILL, ({ provider }) => provider.bill.push({ ...provider.bill[0], requestId: "unrecorded" })],
  [BILL, ({ provider }) => void provider.bill[1].tokens.outputTokens++],
  [BILL, ({ provider }) => provider.bill.splice(2, 1)],
  [
    "no prompt is paid for twice, unless its worker was lost",
    ({ provider }) => provider.bill.map((record) => Object.assign(record, { text: "the same" })),
  ],
  ["spending is the sum of the calls", tamper("update spending set spent_cost = spent_cost + 1")],
  ["no hold is left", tamper("update spending set held_tokens = 1")],
  [
    "no budget was ever passed",
    async ({ load, sql }) => {
      await load.admin.tenants.update(CAPPED, { budget: { usd: 1 } });
      await sql("update spending set held_cost = 1e12; update spending set held_cost = 0");
    },
  ],
  ["the queues are empty", ({ redis }) => redis.client.lpush("penstock:summary.north:wait", "job")],
  [
    "the outbox is empty",
    tamper("insert into outbox (tenant_id, kind, claimed_until) values ('north', 'summary', 'infinity')"),
  ],
  ["every tenant's limits are in Redis", ({ redis }) => redis.client.del("penstock:summary.south:meta")],
  [
    "no text or key is in the logs",
    ({ services }) => services.logs.push(`{"level":"info","msg":"${MARKER}"}`),
  ],
  [
    "no text or key was sent to Redis",
    async ({ redis }) => {
      const socket = connect(Number(new URL(redis.proxy.url).port), "127.0.0.1").end(`ECHO ${MARKER}\r\n`);
      await until("Redis to answer", () => socket.read());
    },
  ],
  ["no text or key is in the ledger or the history", tamper(`update ledger set model = '${MARKER}'`)],
  ["no service crashed", ({ services }) => services.named("reconciler").kill()],
];

test("the checker objects to each broken promise", { timeout: 180_000 }, async () => {
  expect(new Set(DAMAGE.map(([promise]) => promise))).toEqual(new Set(Object.keys(PROMISES)));

  await afterFault({ name: "no fault", strike: async () => {} }, "1", async (evidence) => {
    expect(await findBroken(evidence)).toEqual({});
    for (const [promise, damage] of DAMAGE) {
      const before = await PROMISES[promise](evidence);
      await damage(evidence);
      expect(await PROMISES[promise](evidence), promise).not.toEqual(before);
    }
    expect(Object.keys(await findBroken(evidence))).toEqual(Object.keys(PROMISES));
  });
});
