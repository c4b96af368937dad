import type { Kind } from "@penstock/contracts";
import { json, msAgo, type Queryable, sql } from "@penstock/postgres";
import { ATTEMPT_COUNTS, type AttemptCounts } from "./attempts.ts";

export interface WorkerIdentity {
  id: string;
  kind: Kind;
  slots: number;
  abilities: object | undefined;
  /** If the worker does not renew its lease for this long, it is dead, and so are its attempts. */
  leaseMs: number;
}

interface HeldAttempt {
  id: string;
  attempt: number;
  cancelling: boolean;
  /** Its ref or its tenant is being erased, and the erasure waits for it to stop. */
  erasing: boolean;
}

/** Returns the attempts that the worker still holds. */
export function renewLease(
  db: Queryable,
  { id, kind, slots, abilities, leaseMs }: WorkerIdentity,
): Promise<HeldAttempt[]> {
  return db.query<HeldAttempt>(sql`
    with lease as (
      insert into workers (id, kind, slots, abilities, lease_until)
      values (${id}, ${kind}, ${slots}, ${json(abilities ?? {})}, now() + ${leaseMs} * interval '1 ms')
      on conflict (id) do update set lease_until = excluded.lease_until
    )
    select id, attempt, cancelling,
      cancelling and (lane is null or (select deleted_at is not null from tenants where id = tenant_id)) as erasing
    from items where state = 'running' and worker_id = ${id}`);
}

export async function endLease(db: Queryable, workerId: string): Promise<void> {
  await db.query(sql`delete from workers where id = ${workerId}`);
}

interface DeadAttempt extends AttemptCounts {
  kind: Kind;
  tenantId: string;
  batchId: string;
  startedAt: string;
}

/** Finds none until Postgres has been up for a lease, since no worker could renew while it was down. */
export function findDeadAttempts(db: Queryable, leaseMs: number, limit: number): Promise<DeadAttempt[]> {
  return db.query<DeadAttempt>(sql`
    with forgotten as (delete from workers where lease_until < now() - interval '1 hour')
    select ${ATTEMPT_COUNTS}, kind, tenant_id, batch_id, updated_at as started_at from items i
    where state = 'running' and pg_postmaster_start_time() < ${msAgo(leaseMs)}
      and not exists (select from workers w where w.id = i.worker_id and lease_until > now())
    limit ${limit}`);
}
