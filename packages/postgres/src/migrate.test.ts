import { startPostgres } from "@penstock/testkit/servers";
import { until } from "@penstock/testkit/until";
import sql from "sql-template-tag";
import { afterAll, expect, test } from "vitest";
import { openDatabase } from "./database.ts";
import { isMigrated, migrate } from "./migrate.ts";
import { MIGRATIONS } from "./migrations/index.ts";

const server = await startPostgres();
const db = openDatabase(server.url);
afterAll(async () => {
  await db.close();
  await server.stop();
});

const waitsForLock = (start) =>
  until(`"${start}" to wait for a lock`, async () => {
    const waiting = sql`
      select from pg_stat_activity
      where datname = current_database() and wait_event_type = 'Lock' and starts_with(query, ${start})`;
    return (await db.query(waiting)).length > 0;
  });

test("migrators that start together apply each migration once, and depths recorded before are kept", async () => {
  await migrate(server.url, Object.fromEntries(Object.entries(MIGRATIONS).slice(0, 8)));
  expect(await isMigrated(db)).toBe(false);
  await db.query(sql`
    insert into samples select case when n > 0 then 't' || n else '' end, 10, now(), n, 2 * n, 0, 0
    from generate_series(0, 120) as n`);

  const applied = await Promise.all([1, 2, 3].map(() => migrate(server.url)));
  expect(applied.flat()).toEqual(Object.keys(MIGRATIONS).slice(8));
  expect(await isMigrated(db)).toBe(true);
  expect(
    await db.query(sql`select kind, count(*), sum(items)::int from depths group by 1 order by 1`),
  ).toEqual([
    { kind: "summary", count: 121, sum: 14_520 },
    { kind: "thumbnail", count: 121, sum: 7260 },
  ]);
});

test("a migration that waits for a long transaction lets other statements pass, and is applied after it", async () => {
  await db.query(sql`create table shelf (n int)`);
  let migrating = null;
  await db.transaction(async (long) => {
    await long.query(sql`select from shelf`);
    migrating = migrate(server.url, { widen: "alter table shelf add column label text" });
    await waitsForLock("alter table shelf");
    await db.query(sql`insert into shelf values (1)`);
  });
  expect(await migrating).toEqual(["widen"]);
  expect(await db.query(sql`select * from shelf`)).toEqual([{ n: 1, label: null }]);
});

test("a migration that fails leaves nothing behind, and is not recorded", async () => {
  await expect(migrate(server.url, { half: "create table half (); select 1 / 0" })).rejects.toThrow(
    "division by zero",
  );
  expect(await migrate(server.url, { half: "create table half ()" })).toEqual(["half"]);
});

test("writes go on while an index is built, and a build that was interrupted is done again", async () => {
  await db.query(sql`create table crate (n int)`);
  const indexing = { indexing: { index: "crate_by_n", on: "crate (n)" } };
  await db.transaction(async (long) => {
    await long.query(sql`insert into crate values (1)`);
    const interrupted = migrate(server.url, indexing).catch((error) => error.code);
    await waitsForLock("create index concurrently");
    await db.query(sql`insert into crate values (2)`);
    await db.query(sql`
      select pg_terminate_backend(pid) from pg_stat_activity
      where datname = current_database() and starts_with(query, 'create index concurrently')`);
    expect(await interrupted).toBe("57P01");
  });
  const validity = sql`select indisvalid as valid from pg_index where indrelid = 'crate'::regclass`;
  expect(await db.query(validity)).toEqual([{ valid: false }]);
  await migrate(server.url, indexing);
  expect(await db.query(validity)).toEqual([{ valid: true }]);
});

test("a backfill commits each page, so one that fails keeps what it has done and can be repeated", async () => {
  await db.query(
    sql`create table pallet as select n, null::int as share, (n <> 25)::int as divisor from generate_series(1, 30) as n`,
  );
  const backfill = `
    with page as (update pallet set share = n / divisor where n - coalesce($1::int, 0) between 1 and 10 returning n)
    select max(n)::text as cursor from page`;
  const filled = async () => (await db.query(sql`select count(share) from pallet`))[0].count;
  await expect(migrate(server.url, { sharing: { backfill } })).rejects.toThrow("division by zero");
  expect(await filled()).toBe(20);
  await db.query(sql`update pallet set divisor = 1`);
  expect(await migrate(server.url, { sharing: { backfill } })).toEqual(["sharing"]);
  expect(await filled()).toBe(30);
});
