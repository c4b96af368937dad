// Fills a large installation in seconds: the workers process one item, and its rows and objects are then copied.
import { cpSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { BatchRequest } from "@penstock/contracts";
import { makeImage } from "@penstock/testkit/images";
import type { System, TestTenant } from "@penstock/testkit/system";
import { until } from "@penstock/testkit/until";
import { newTexts } from "./documents.ts";

export interface Stored {
  batchId: string;
  /** The item that the others are copies of. Its ref is `REF-1`. */
  itemId: string;
}

const COPIES =
  "items i, items original where original.id = $1 and i.batch_id = original.batch_id and i.seq > 1";

async function storeItems(
  { sql }: System,
  tenant: TestTenant,
  request: BatchRequest,
  count: number,
): Promise<Stored> {
  const { id: batchId } = await tenant.wait((await tenant.submit(request)).id);
  const itemId = (await tenant.batches.items(batchId).page()).data[0]?.id ?? "";
  // Ids rise with `n`, as real ones rise with time.
  await sql(
    `insert into items (id, batch_id, seq, tenant_id, kind, ref, position, row, input, lane, state, attempt, image, result)
     select (left(id::text, 28) || lpad(to_hex(n), 8, '0'))::uuid, batch_id, n, tenant_id, kind, 'REF-' || n, 1, n,
       input, lane, state, 1, md5(image || n), result
     from items, generate_series(2, $2) n where id = $1`,
    [itemId, count],
  );
  await sql("update batches set requested = $2, accepted = $2, succeeded = $2 where id = $1", [
    batchId,
    count,
  ]);
  return { batchId, itemId };
}

/** A finished batch of thumbnails, whose copies have no objects yet. */
export async function storeImages(system: System, tenant: TestTenant, count: number): Promise<Stored> {
  const { id: upload } = await tenant.upload(await makeImage({ width: 1600, height: 1200 }));
  return storeItems(system, tenant, { kind: "thumbnail", items: [{ ref: "REF-1", upload }] }, count);
}

/** Empties the item's files. Call it before `storeObjects`, so that a million copies do not fill the disk. */
export async function emptyObjects({ sql, info }: System, { itemId }: Stored): Promise<void> {
  const emptied = await sql<{ key: string }>(
    "update objects set bytes = 0 where item_id = $1 returning key",
    [itemId],
  );
  for (const { key } of emptied) truncateSync(join(fileURLToPath(info.storageUrl), key));
}

export async function storeObjects({ sql, info }: System, { itemId }: Stored): Promise<void> {
  await sql(
    `insert into objects (key, state, bytes, checksum, width, height, item_id)
     select replace(key, original.image, i.image), o.state, bytes, checksum, width, height, i.id
     from objects o, ${COPIES} and o.item_id = original.id`,
    [itemId],
  );
  const folders = await sql<{ tenant: string; original: string; copy: string }>(
    `select i.tenant_id as tenant, original.image as original, i.image as copy from ${COPIES}`,
    [itemId],
  );
  const root = fileURLToPath(info.storageUrl);
  for (const { tenant, original, copy } of folders)
    cpSync(join(root, tenant, original), join(root, tenant, copy), { recursive: true });
}

/** A finished batch of summaries, each with its text and its ledger entry. */
export async function storeDocuments(system: System, tenant: TestTenant, count: number): Promise<Stored> {
  const items = newTexts(1).map((text) => ({ ref: "REF-1", text }));
  const stored = await storeItems(system, tenant, { kind: "summary", items }, count);
  await system.sql(
    `with copies as (select i.id, i.seq from ${COPIES}),
       copied_texts as (
         insert into texts (item_id, tenant_id, text) select id, tenant_id, text from copies, texts where item_id = $1),
       copied_summaries as (
         insert into summaries (item_id, tenant_id, reuse_key, origin_id, text)
         select id, tenant_id, id, id, text from copies, summaries where item_id = $1)
     select enter_in_ledger(array_agg(id)) from copies group by seq / 10000`,
    [stored.itemId],
  );
  return stored;
}

/** Waits for the background work that storing has caused, so that it does not slow what is timed. */
export async function finishUpkeep({ sql }: System): Promise<void> {
  await until(
    "the tallies",
    async () => (await sql("select from tally_changes limit 1")).length === 0,
    60_000,
  );
  await sql("vacuum analyze");
}
