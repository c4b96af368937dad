import type { Discrepancy } from "@penstock/engine";
import { type Database, sql } from "@penstock/postgres";
import { NIL } from "uuid";

const PAGE = 50_000;

interface Sums {
  tenantId: string;
  month: string;
  /** Tokens and cost: spent, held, unknown. */
  amounts: string[];
}

const HELD = sql`filter (where outcome in ('open', 'reserved'))`;
const UNKNOWN = sql`filter (where outcome = 'unknown')`;

/** Compares each month's budget counters with its calls. A month's calls can be too many for one statement. */
export function auditSpending(db: Database, signal: AbortSignal): Promise<Discrepancy[]> {
  return db.transaction(async (tx) => {
    await tx.query(sql`set transaction isolation level repeatable read, read only`);
    const balances = new Map<string, { tenantId: string; month: string; amounts: bigint[] }>();
    const add = (rows: Sums[], sign: bigint): void => {
      for (const { tenantId, month, amounts } of rows) {
        const before = balances.get(`${tenantId} ${month}`)?.amounts;
        const after = amounts.map((amount, index) => (before?.[index] ?? 0n) + sign * BigInt(amount ?? 0));
        balances.set(`${tenantId} ${month}`, { tenantId, month, amounts: after });
      }
    };

    add(
      await tx.query<Sums>(sql`
        select tenant_id, to_char(month, 'YYYY-MM') as month,
          array[spent_tokens, spent_cost, held_tokens, held_cost, unknown_tokens, unknown_cost]::text[] as amounts
        from spending`),
      1n,
    );
    for (let after: string | undefined = NIL; after; ) {
      signal.throwIfAborted();
      const page: (Sums & { last: string })[] = await tx.query(sql`
        select tenant_id, to_char(c.month, 'YYYY-MM') as month, max(id::text collate "C") as last, array[
          sum(input_tokens + cache_read_tokens + cache_write_tokens + output_tokens), sum(cost),
          sum(hold_tokens) ${HELD}, sum(hold_cost) ${HELD}, sum(hold_tokens) ${UNKNOWN}, sum(hold_cost) ${UNKNOWN}
        ]::text[] as amounts
        from (select * from calls where id > ${after} order by id limit ${PAGE}) c
        group by tenant_id, c.month order by last`);
      add(page, -1n);
      after = page.at(-1)?.last;
    }

    return [...balances.values()]
      .filter(({ amounts }) => amounts.some((amount) => amount !== 0n))
      .map(({ tenantId, month }) => ({
        tenantId,
        message: `The budget counters of ${month} are not the sums of its calls.`,
      }));
  });
}
