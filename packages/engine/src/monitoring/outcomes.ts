import { ItemState, type Outcomes, type ReasonCode } from "@penstock/contracts";
import { empty, type Queryable, sql } from "@penstock/postgres";
import { NIL } from "uuid";

/** A running count that triggers keep: of items by state and reason code, or of something that a kind makes. */
export interface Tally {
  subject: string;
  name: string;
  count: number;
  bytes: number;
}

/** Of one batch, or of all the tenant's. */
export function findTallies(db: Queryable, tenantId: string, batchId?: string): Promise<Tally[]> {
  return db.query<Tally>(sql`
    select subject, name, sum(count)::bigint as count, sum(bytes)::bigint as bytes from (
      select subject, name, count, bytes from tallies where tenant_id = ${tenantId} and batch_id = ${batchId ?? NIL}
      union all
      select subject, name, count, bytes from tally_changes
      where tenant_id = ${tenantId} ${batchId ? sql`and batch_id = ${batchId}` : empty}
    ) parts group by subject, name having sum(count) > 0 order by count desc, subject, name`);
}

export function reasonsIn(tallies: Tally[]): Outcomes["reasons"] {
  return tallies.flatMap(({ subject, name, count }) => {
    const state = ItemState.safeParse(subject).data;
    return state ? { state, code: (name as ReasonCode) || null, items: count } : [];
  });
}
