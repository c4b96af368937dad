import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { openDatabase, sql } from "@penstock/postgres";
import { claimStore, openStore, StorageError, StorageUrl } from "@penstock/storage";
import { createDatabase } from "@penstock/testkit/database";
import { until } from "@penstock/testkit/until";
import { afterAll, expect, test } from "vitest";
import { condemn, deleteAbandoned, deleteMarked } from "./deletions.ts";
import { commitObjects, recordObjects } from "./manifest.ts";
import { findInstallation } from "./object-keeper.ts";

const folder = await mkdtemp(join(tmpdir(), "penstock-deletions-"));
const store = await openStore(StorageUrl.parse(pathToFileURL(folder).href));
const db = openDatabase(await createDatabase());
await claimStore(store, () => findInstallation(db));
const deleter = { db, store, leaseMs: 10_000 };
afterAll(async () => {
  await Promise.all([db.close(), store.close()]);
  await rm(folder, { recursive: true });
});

const record = async (key) => (await recordObjects(db, [{ key, bytes: 1, checksum: "00" }]))[0];
const put = (key) =>
  store.put([{ key, data: Buffer.from("x"), contentType: "image/png", cacheControl: "no-store" }]);

async function condemned(key) {
  await record(key);
  await put(key);
  await condemn(db, [key], sql`true`);
  return key;
}

test("a key cannot be written again while a slow delete of it is on its way", async () => {
  const key = await condemned("slow/a/b");
  let arrive = null;
  const late = (keys) => new Promise((resolve) => (arrive = resolve)).then(() => store.delete(keys));
  const slow = deleteMarked({ ...deleter, store: { ...store, delete: late } }, "slow");
  await until("the delete to be sent", () => arrive !== null);
  // As Postgres does to a transaction that has been idle for too long.
  await db.query(sql`
    select pg_terminate_backend(pid) from pg_stat_activity
    where datname = current_database() and state = 'idle in transaction'`);

  await deleteMarked(deleter, "slow");
  expect([await store.size(key), await record(key)]).toEqual([undefined, "busy"]);
  arrive();
  await slow;
  expect(await record(key)).toBe("write");
});

test("after a delete that got no answer, the key stays closed until that delete can no longer arrive", async () => {
  const key = await condemned("lost/a/b");
  const unanswered = { ...store, delete: () => Promise.reject(new StorageError("No answer.")) };
  await expect(deleteMarked({ ...deleter, store: unanswered }, "lost")).rejects.toThrow("No answer");

  await deleteMarked(deleter, "lost");
  expect([await store.size(key), await record(key)]).toEqual([undefined, "busy"]);
  await db.query(sql`update objects set deletes_until = array[now()] where key = ${key}`);
  await deleteMarked(deleter, "lost");
  expect(await record(key)).toBe("write");
});

test("what a worker writes after an erasure is deleted, and what another item has written is not", async () => {
  const [erased, marked, theirs] = ["late/a/erased", await condemned("late/a/marked"), "late/a/theirs"];
  await record(theirs);
  await commitObjects(db, [theirs]);
  for (const key of [erased, theirs]) await put(key);
  await deleteAbandoned(deleter, [erased, marked, theirs]);
  expect(await Promise.all([erased, marked, theirs].map((key) => store.size(key)))).toEqual([
    undefined,
    undefined,
    1,
  ]);
  expect(await db.query(sql`select key from objects where key like 'late/%'`)).toEqual([{ key: theirs }]);
});
