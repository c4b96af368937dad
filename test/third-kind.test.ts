import { text } from "node:stream/consumers";
import { refuse, TenantSettings } from "@penstock/contracts";
import * as engine from "@penstock/engine";
import { DutiesEnv, startDuties } from "@penstock/engine/duties";
import { json, migrate, sql } from "@penstock/postgres";
import { ServiceEnv } from "@penstock/service";
import { createDatabase } from "@penstock/testkit/database";
import { startRedis } from "@penstock/testkit/servers";
import { until } from "@penstock/testkit/until";
import { afterAll, expect, test } from "vitest";

// A third kind of work, which shouts notes. All that it takes is here: a migration, a kind and a handler.

const MIGRATION = `
  alter table batches add column ending text;
  create table notes (item_id uuid primary key, note text not null)`;

const shoutKind = {
  name: "shout",
  resolveOptions: async (_db, _tenant, { ending = "!" }) =>
    ending.length > 3 ? refuse("no_items", "That ending is too long.") : { ok: true, value: { ending } },
  toItems: async (_db, _tenant, _options, drafts) =>
    drafts.map(({ text, ...place }) => ({
      ...place,
      input: { length: text.length },
      lane: "all",
      content: text,
    })),
  async saveContent(tx, _tenantId, items) {
    await tx.query(
      sql`insert into notes select * from jsonb_to_recordset(${json(items)}) as n(id uuid, content text)`,
    );
  },
  batchDetails: sql`to_json(b.ending)`,
  viewBatch: (ending) => ({ ending }),
  itemDetails: sql`(select to_json(note) from notes where item_id = i.id)`,
  viewItem: ({ details, result }) => ({ note: details, shout: result?.shout ?? null }),
  exportColumns: () => ({
    source: () => null,
    names: ["shout"],
    cells: (row) => [row.result?.shout ?? null],
  }),
  async deleteContent(tx, ids) {
    await tx.query(sql`delete from notes where item_id = any(${ids})`);
  },
};

const shoutHandler = {
  name: "shout",
  columns: sql`(select note from notes where item_id = i.id)`,
  drainMs: 1000,
  admit: async () => undefined,
  run: async ({ item, batch }) =>
    item.note === "..."
      ? { is: "rejected", reason: { code: "empty_document", message: "There is nothing to shout." } }
      : { is: "succeeded", result: { shout: item.note.toUpperCase() + batch.ending } },
  close: async () => {},
};

const [databaseUrl, redis] = await Promise.all([createDatabase(), startRedis()]);
await migrate(databaseUrl, { shouts: MIGRATION });

const complaints = [];
const complain = (...said) => void complaints.push(said);
const log = { debug() {}, info() {}, warn: complain, error: complain };
const stopping = new AbortController();
const config = ServiceEnv.extend(DutiesEnv.shape).parse({
  DATABASE_URL: databaseUrl,
  REDIS_URL: redis.url,
  PENSTOCK_RECONCILE_CRON: "off",
});
const service = { config, log, stopping: stopping.signal };
const backend = await engine.openBackend(service);
await until("Redis", backend.queues.isConnected);
const penstock = { ...backend, kinds: { shout: shoutKind } };
const worker = await engine.startWorker(service, backend, 4, shoutHandler);
const duties = await startDuties({ ...penstock, log, signal: stopping.signal }, config);
afterAll(async () => {
  stopping.abort();
  await duties.stop();
  await worker.stop();
  await redis.stop();
});

test("a third kind goes from submission through a worker to results and erasure, with no change to the engine", async () => {
  const tenant = await engine.createTenant(penstock, "crier", TenantSettings.parse({}));
  const drafts = ["hear ye", "...", "all is well"].map((text, n) => ({
    ref: `N-${n}`,
    position: 1,
    row: n + 1,
    text,
  }));
  const submit = (ending) =>
    engine.submit(penstock, {
      tenant,
      options: { kind: "shout", ending },
      identity: { hash: ending },
      input: { pages: [drafts], skippedRows: 0 },
    });
  expect(await submit("!!!!")).toMatchObject({ ok: false, reason: { message: "That ending is too long." } });

  const { id } = (await submit("!!")).value;
  const readBatch = () => engine.findBatch(penstock, tenant.id, id);
  await until("the batch to end", async () => (await readBatch()).status !== "running");
  const batch = await readBatch();
  expect(batch).toMatchObject({
    kind: "shout",
    ending: "!!",
    status: "partial",
    counts: { succeeded: 2, rejected: 1 },
  });
  const csv = await text(await engine.resultsAsCsv(penstock, tenant.id, batch, ""));
  expect(csv.trim().split("\r\n")).toEqual([
    "ref,position,url,state,reason,message,ready,shout",
    "N-0,1,,succeeded,,,true,HEAR YE!!",
    "N-1,1,,rejected,empty_document,There is nothing to shout.,false,",
    "N-2,1,,succeeded,,,true,ALL IS WELL!!",
  ]);

  expect(await engine.eraseRef(penstock, tenant, "N-0", stopping.signal)).toEqual({ ok: true, value: true });
  const lines = (await text(engine.resultsAsJsonLines(penstock, batch, ""))).trim().split("\n");
  expect(lines.map((line) => JSON.parse(line))).toMatchObject([
    { note: null, shout: null, reason: { code: "erased" } },
    { note: "..." },
    { note: "all is well", shout: "ALL IS WELL!!" },
  ]);

  await engine.deleteTenant(backend.db, tenant.id);
  await until("the tenant to be erased", () => engine.isErased(backend.db, tenant.id));
  expect(await backend.db.query(sql`select from notes union all select from items`)).toEqual([]);
  expect(complaints).toEqual([]);
});
