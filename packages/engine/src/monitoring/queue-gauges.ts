import { type Kind, UNFINISHED_STATES } from "@penstock/contracts";
import { type Sql, sql } from "@penstock/postgres";
import type { Duty } from "@penstock/service";
import type { Engine, Records } from "../kind.ts";
import { type Gauge, startGauges } from "../telemetry/gauges.ts";

interface KindGauges {
  kind: Kind;
  pending: number;
  running: number;
  retryable: number;
  blocked: number;
  /** Items that could start now: pending, or retryable and due. */
  eligible: number;
  /** Zero if none is eligible. */
  oldestEligibleSeconds: number;
  workers: number;
  slots: number;
}

interface Gauges {
  kinds: KindGauges[];
  failingOutboxRows: number;
  /** Of the last reconciliation that finished. */
  reconciled: { epochSeconds: number; drift: number } | null;
}

/**
 * Counts come from the unfinished batches. Of items it reads only those that have come back to wait
 * again; the others have waited since their batch was published.
 */
const selectKinds = (kinds: string[]): Sql => sql`
  with waiting as (
    select kind, pending, running, retryable, blocked, pending + returned.due as eligible,
      least(returned.since, case when pending > returned.pending_again then opened_at end) as since
    from batches b, lateral (
      select count(*) filter (where state = 'pending') as pending_again,
        count(*) filter (where state = 'retryable') as due, min(coalesce(next_attempt_at, updated_at)) as since
      from items where b.pending + b.retryable > 0 and batch_id = b.id
        and state in ('pending', 'retryable') and dispatch > 1 and (state = 'pending' or next_attempt_at <= now())
    ) returned
    where finished_at is null and phase = 'visible'
  )
  select k.kind, depth.*, live.* from unnest(${kinds}::text[]) as k(kind), lateral (
    select coalesce(sum(pending), 0) as pending, coalesce(sum(running), 0) as running,
      coalesce(sum(retryable), 0) as retryable, coalesce(sum(blocked), 0) as blocked,
      coalesce(sum(eligible), 0) as eligible,
      greatest(extract(epoch from now() - min(since)), 0) as "oldestEligibleSeconds"
    from waiting where kind = k.kind
  ) depth, lateral (
    select count(*) as workers, coalesce(sum(slots), 0) as slots from workers
    where kind = k.kind and lease_until > now()
  ) live`;

async function readGauges({ db, kinds }: Records): Promise<Gauges> {
  const [gauges] = await db.query<Gauges>(sql`
    select (select jsonb_agg(kinds) from (${selectKinds(Object.keys(kinds))}) kinds) as kinds,
      (select count(*) from outbox where failures > 0) as failing_outbox_rows,
      (select jsonb_build_object('epochSeconds', extract(epoch from finished_at), 'drift', counts->'remaining')
        from reconciliations where status = 'finished' order by id desc limit 1) as reconciled`);
  return gauges as Gauges;
}

function byKind(name: string, description: string, field: Exclude<keyof KindGauges, "kind">): Gauge<Gauges> {
  return [name, description, ({ kinds }) => kinds.map((each) => [each[field], { kind: each.kind }])];
}

export function startQueueGauges(engine: Engine): Duty {
  return startGauges(engine, () => readGauges(engine), [
    byKind("items.eligible", "Items that could start now", "eligible"),
    byKind(
      "items.eligible.oldest.age.seconds",
      "How long the oldest eligible item has been so",
      "oldestEligibleSeconds",
    ),
    byKind("workers", "Worker processes that hold a lease", "workers"),
    byKind("slots", "The slots of those workers", "slots"),
    [
      "queue.depth",
      "Unfinished items",
      ({ kinds }) =>
        kinds.flatMap((each) => UNFINISHED_STATES.map((state) => [each[state], { kind: each.kind, state }])),
    ],
    [
      "outbox.failing",
      "Outbox rows that could not be sent although Redis works",
      (gauges) => [[gauges.failingOutboxRows]],
    ],
    [
      "drift",
      "Drift that the last finished reconciliation left",
      ({ reconciled }) => (reconciled ? [[reconciled.drift]] : []),
    ],
    [
      "reconciliation.last.finished.timestamp.seconds",
      "When the last reconciliation finished; 0 if none has",
      ({ reconciled }) => [[reconciled?.epochSeconds ?? 0]],
    ],
  ]);
}
