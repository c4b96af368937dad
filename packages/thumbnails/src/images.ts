import { json, prepared, type Queryable, sql } from "@penstock/postgres";
import { below, UNRESTORED } from "./objects/object-use.ts";
import type { ImageFacts, StoredOutput } from "./stored-shapes.ts";

// What a tenant already has, so that no work is done twice.

export interface Source {
  tenantId: string;
  url: string;
  image: string;
  validators: { etag: string | null; lastModified: string | null };
  /** The batch that last fetched it. */
  batchId: string;
}

type KnownSource = Pick<Source, "image" | "validators" | "batchId">;

export async function findSources(
  db: Queryable,
  wanted: Pick<Source, "tenantId" | "url">[],
): Promise<(KnownSource | undefined)[]> {
  const rows = await db.query<{ source: KnownSource | null }>(prepared`
    select (
      select jsonb_build_object('image', image, 'validators', validators, 'batchId', batch_id) from sources
      where tenant_id = wanted->>'tenantId' and url_hash = sha256(convert_to(wanted->>'url', 'UTF8'))
    ) as source
    from jsonb_array_elements(${json(wanted)}) with ordinality as w(wanted, n) order by n`);
  return rows.map((row) => row.source ?? undefined);
}

export async function saveSources(db: Queryable, sources: Source[]): Promise<void> {
  if (sources.length === 0) return;
  await db.query(prepared`
    insert into sources (tenant_id, url_hash, image, validators, batch_id)
    select distinct on (1, 2) "tenantId", sha256(convert_to(url, 'UTF8')), image, validators, "batchId"
    from jsonb_to_recordset(${json(sources)})
      as s("tenantId" text, url text, image text, validators jsonb, "batchId" uuid)
    order by 1, 2
    on conflict (tenant_id, url_hash) do update
    set image = excluded.image, validators = excluded.validators, batch_id = excluded.batch_id`);
}

export interface KnownImage {
  /** Null until an item of this image has succeeded. */
  facts: ImageFacts | null;
  /** Those of the wanted outputs that are committed. */
  outputs: StoredOutput[];
  /** Whether any of the image's outputs is missing or damaged. */
  needsRepair: boolean;
}

export function findImages(
  db: Queryable,
  wanted: { tenantId: string; image: string; names: string[] }[],
): Promise<KnownImage[]> {
  return db.query<KnownImage>(prepared`
    select
      (
        select result - 'outputs' from items
        where tenant_id = w."tenantId" and image = w.image and result is not null limit 1
      ) as facts,
      array(
        select jsonb_build_object('name', name, 'width', width, 'height', height, 'bytes', bytes)
        from unnest(w.names) as name, lateral (
          select * from objects
          where key = w."tenantId" || '/' || w.image || '/' || name and state = 'committed' limit 1
        ) found
      ) as outputs,
      exists (
        select from objects o where ${UNRESTORED} and ${below(sql`w."tenantId" || '/' || w.image`)}
      ) as needs_repair
    from rows from (jsonb_to_recordset(${json(wanted)}) as ("tenantId" text, image text, names text[]))
      with ordinality as w("tenantId", image, names, n)
    order by n`);
}
