import type { Draft } from "@penstock/contracts";
import { IS_VISIBLE } from "@penstock/engine";
import { pagesAfter, type Queryable, sql } from "@penstock/postgres";
import type { ImageInput } from "./stored-shapes.ts";

const PAGE = 1000;

interface RefSources {
  ref: string;
  sources: { position: number; input: ImageInput }[] | null;
}

/** The tenant's current images: for each ref, one source per position, from the newest batch that holds the ref. */
export async function* currentDrafts(db: Queryable, tenantId: string): AsyncGenerator<Draft[]> {
  const usable = sql`i.tenant_id = ${tenantId} and i.kind = 'thumbnail' and i.lane is not null and i.ref = refs.ref`;
  const nextRefs = (last?: RefSources): Promise<RefSources[]> =>
    db.query(sql`
    select refs.ref, (
      select jsonb_agg(source) from (
        select distinct on (position) position, input from items i
        where ${usable} and batch_id = (select batch_id from items i where ${usable} and ${IS_VISIBLE} order by 1 desc limit 1)
        order by position, seq desc
      ) source) as sources
    from (
      select distinct ref from items where tenant_id = ${tenantId} and ref > ${last?.ref ?? ""} order by ref limit ${PAGE}
    ) refs order by refs.ref`);
  let row = 0;
  for await (const refs of pagesAfter(nextRefs))
    yield refs.flatMap(
      ({ ref, sources }) =>
        sources?.map(({ position, input }) => ({ ref, position, row: ++row, ...input })) ?? [],
    );
}
