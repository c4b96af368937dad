import { createDatabase } from "@penstock/testkit/database";
import { mockProfile } from "@penstock/testkit/mock-profile";
import { startMockProvider } from "@penstock/testkit/mock-provider";
import { startRedis } from "@penstock/testkit/servers";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { install } from "./installation.ts";

/** Each slows one step for the document of that name: reading its text, keeping its summary, or ending it. */
const SLOWNESS = `
  create function pass(value text, slow boolean) returns text language sql stable
    as 'select value from pg_sleep(case when slow then 5 else 0 end)';
  alter table texts rename to stored_texts;
  create view texts as select item_id, tenant_id, pass(text, text like '%unreadable%') as text from stored_texts;

  create function stall() returns trigger language plpgsql as 'begin perform pg_sleep(5); return new; end';
  create sequence stalls;
  create trigger stall before insert on summaries for each row
    when (case when new.item_id = 'HICCUP' then nextval('stalls') <= 2 end) execute function stall();
  create trigger stall before update on items for each row
    when (new.ref = 'endless' and new.state = 'succeeded') execute function stall();
  create trigger stall before insert on batches for each row execute function stall()`;

test("a statement that is too slow fails its own item or request, and no worker or paid answer is lost", async () => {
  const [database, redis, provider] = await Promise.all([
    createDatabase(),
    startRedis(),
    startMockProvider(),
  ]);
  const pool = new pg.Pool({ connectionString: database });
  onTestFinished(async () => {
    await pool.end();
    await Promise.all([redis.stop(), provider.close()]);
  });
  const { shop, shopAt, start } = await install(
    { DATABASE_URL: database, REDIS_URL: redis.url },
    { model: mockProfile(provider) },
  );
  const submit = (client, ...refs) =>
    client.submit({
      kind: "summary",
      profile: "model",
      items: refs.map((ref) => ({ ref, text: `It is ${ref}.` })),
    });
  const { id } = await submit(shop, "unreadable", "hiccup", "endless", "healthy");
  const [hiccup] = (await pool.query("select id from items where ref = 'hiccup'")).rows;
  await pool.query(SLOWNESS.replace("HICCUP", hiccup.id));

  const hasty = { DATABASE_URL: `${database}?statement_timeout=500`, PENSTOCK_MAX_FAILURES: "1" };
  const [worker, ingest] = await Promise.all([start("summary-worker", hasty), start("ingest", hasty)]);
  await expect(submit(shopAt(ingest), "refused")).rejects.toMatchObject({
    status: 500,
    code: "database_timeout",
  });
  await shop.wait(id);
  const { rows } = await pool.query(
    "select ref, state, failures, reason->>'code' as code from items order by seq",
  );
  expect(rows).toEqual([
    { ref: "unreadable", state: "failed", failures: 1, code: "database_timeout" },
    { ref: "hiccup", state: "succeeded", failures: 0, code: null },
    { ref: "endless", state: "failed", failures: 1, code: "database_timeout" },
    { ref: "healthy", state: "succeeded", failures: 0, code: null },
  ]);
  expect(provider.bill).toHaveLength(3);
  expect((await pool.query("select from summaries")).rowCount).toBe(3);
  expect(await worker.stop()).toBe(0);
}, 120_000);
