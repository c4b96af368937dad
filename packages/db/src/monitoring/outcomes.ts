import { type ItemState, type Outcomes, parseOutputName, type ReasonCode } from "@penstock/contracts";
import sql, { empty } from "sql-template-tag";
import { NIL } from "uuid";
import type { Queryable } from "../database.ts";

/** What the tallies have in place of the generation of an item with a focal point. */
const ANY_GENERATION = "0";

interface Tally {
  subject: ItemState | "output";
  name: string;
  count: number;
  bytes: number;
}

function toOutputs({ name, count, bytes }: Tally): Outcomes["outputs"] {
  const id = parseOutputName(name);
  if (!id) return [];
  const generation = id.generation === ANY_GENERATION ? null : id.generation;
  return [
    { variant: id.variant, generation, requestedWidth: id.width, format: id.format, outputs: count, bytes },
  ];
}

/** Of one batch, or of all the tenant's. */
export async function findOutcomes(db: Queryable, tenantId: string, batchId?: string): Promise<Outcomes> {
  const tallies = await db.query<Tally>(sql`
    select subject, name, sum(count)::bigint as count, sum(bytes)::bigint as bytes from (
      select subject, name, count, bytes from tallies where tenant_id = ${tenantId} and batch_id = ${batchId ?? NIL}
      union all
      select subject, name, count, bytes from tally_changes
      where tenant_id = ${tenantId} ${batchId ? sql`and batch_id = ${batchId}` : empty}
    ) parts group by subject, name having sum(count) > 0 order by count desc, subject, name`);
  return {
    reasons: tallies.flatMap(({ subject, name, count }) =>
      subject === "output" ? [] : { state: subject, code: (name as ReasonCode) || null, items: count },
    ),
    outputs: tallies
      .filter((tally) => tally.subject === "output")
      .flatMap(toOutputs)
      .sort((a, b) => a.requestedWidth - b.requestedWidth || a.format.localeCompare(b.format)),
  };
}
