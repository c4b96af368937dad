export const items: string = /* sql */ `
create table batches (
  id uuid primary key,
  tenant_id text collate "C" not null references tenants,
  kind text not null,
  -- Only a visible batch exists for users and workers.
  phase text not null default 'loading' check (phase in ('loading', 'visible', 'discarding')),
  filename text,
  preset text,
  -- The preset as it was when the batch was submitted.
  variants json,
  profile text,
  instructions text,
  idempotency_key text,
  request_hash text,
  skipped_rows integer not null default 0,
  requested integer not null default 0,
  accepted integer not null default 0,
  pending integer not null default 0,
  running integer not null default 0,
  retryable integer not null default 0,
  blocked integer not null default 0,
  succeeded integer not null default 0,
  rejected integer not null default 0,
  failed integer not null default 0,
  cancelled integer not null default 0,
  created_at timestamptz not null default now(),
  -- When it last went from no unfinished items to some; while it loads, when its last page came.
  opened_at timestamptz not null default now(),
  finished_at timestamptz
) with (fillfactor = 50);
create index on batches (tenant_id, id);
create unique index on batches (tenant_id, idempotency_key) where idempotency_key is not null;
create index batches_unfinished on batches (tenant_id, kind) where finished_at is null;

-- No foreign keys here or on transitions: they would be checked once per row of a million-row import.
create table items (
  id uuid primary key,
  batch_id uuid not null,
  -- Input order, from 1.
  seq integer not null,
  tenant_id text collate "C" not null,
  kind text not null,
  ref text collate "C" not null,
  position integer not null,
  row integer not null,
  input jsonb not null,
  warnings jsonb,
  -- Items of one lane wait for the same host or provider. Null for an item that can never run.
  lane text,
  -- Estimated input tokens.
  weight integer not null default 0,

  state text not null check (state in
    ('pending', 'running', 'retryable', 'blocked', 'succeeded', 'rejected', 'failed', 'cancelled')),
  reason jsonb,
  -- The fence: only rises.
  attempt integer not null default 0,
  -- Names the one job that may start the next attempt. Raising it enqueues that job.
  dispatch integer not null default 1,
  -- Rises when a final item is reopened.
  round integer not null default 1,
  failures integer not null default 0,
  -- The failures that were the death of a worker.
  losses integer not null default 0,
  worker_id text,
  cancelling boolean not null default false,
  next_attempt_at timestamptz,
  rate_limited_since timestamptz,
  -- What a blocked item needs of its budget.
  needs jsonb,

  image text collate "C",
  result jsonb,
  stages jsonb,
  created_at timestamptz not null default now(),
  updated_at timestamptz not null default now()
) with (autovacuum_vacuum_scale_factor = 0.05);
create index items_by_batch on items (batch_id, state, seq);
create index items_by_ref on items (tenant_id, ref, batch_id);
create index items_by_image on items (tenant_id, image) where image is not null;
create index items_running on items (worker_id) where state = 'running';
-- Items that wait again after a retry or a block. New ones are left out, so an import does not pay for it.
create index items_returned on items (batch_id) include (state, next_attempt_at, updated_at)
  where state in ('pending', 'retryable') and dispatch > 1;
create index items_blocked on items (batch_id, ((needs->>'tokens')::bigint), updated_at) where state = 'blocked';

create table transitions (
  item_id uuid not null,
  at timestamptz not null,
  attempt integer not null,
  state text not null,
  reason jsonb,
  worker_id text,
  stages jsonb
);
create index on transitions (item_id);

create table workers (
  id text primary key,
  kind text not null,
  slots integer not null,
  started_at timestamptz not null default now(),
  lease_until timestamptz not null
);

-- What Redis has yet to be told. A row restores the tenant's limits and wakes it, after enqueuing the
-- waiting items in its range, if it has one. It is deleted once that is done, and is safe to do twice.
create table outbox (
  id bigint generated always as identity primary key,
  tenant_id text collate "C" not null,
  kind text not null,
  batch_id uuid,
  first_seq integer,
  last_seq integer,
  -- Empty the queue and fill it again, to be rid of the jobs of cancelled items.
  purge boolean not null default false,
  -- Lowest first. A large batch's later pages have later turns, so a small batch goes before them.
  turn integer not null default 0,
  claimed_until timestamptz not null default '-infinity'
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000);
create index on outbox (turn, id);

-- Whatever statement changes items, its history, jobs and counts follow in the same transaction.
create function record_transitions() returns trigger language plpgsql as $$
declare
  batch_ids uuid[];
begin
  -- The plan is kept. A full join is never a nested loop, which would suit one row and be ruinous for a thousand.
  with changed as (
    select n.*, o.state as old_state, n.dispatch <> o.dispatch as dispatched
    from new_items n full join old_items o on o.id = n.id
    where n.state is distinct from o.state
  ), history as (
    insert into transitions (item_id, at, attempt, state, reason, worker_id, stages)
    select id, clock_timestamp(), attempt, state, reason,
      case when state = 'running' then worker_id end, case when old_state = 'running' then stages end
    from changed
  )
  insert into outbox (tenant_id, kind, batch_id, first_seq, last_seq, turn)
  select tenant_id, kind, batch_id, min(seq), max(seq), count(*) / 100
  from changed where dispatched
  group by tenant_id, kind, batch_id, seq / 1000;

  batch_ids := array(
    select id from batches where id = any(array(select batch_id from new_items)) order by id for no key update);
  with change as (
    select batch_id,
      sum(n * (state = 'pending')::int) as pending, sum(n * (state = 'running')::int) as running,
      sum(n * (state = 'retryable')::int) as retryable, sum(n * (state = 'blocked')::int) as blocked,
      sum(n * (state = 'succeeded')::int) as succeeded, sum(n * (state = 'rejected')::int) as rejected,
      sum(n * (state = 'failed')::int) as failed, sum(n * (state = 'cancelled')::int) as cancelled
    from (select batch_id, state, 1 as n from new_items union all select batch_id, state, -1 from old_items) moves
    group by batch_id
  )
  update batches b set
    pending = b.pending + change.pending, running = b.running + change.running,
    retryable = b.retryable + change.retryable, blocked = b.blocked + change.blocked,
    succeeded = b.succeeded + change.succeeded, rejected = b.rejected + change.rejected,
    failed = b.failed + change.failed, cancelled = b.cancelled + change.cancelled
  from change where b.id = change.batch_id and b.id = any(batch_ids);
  return null;
end $$;
-- Triggers fire in the order of their names. This one is last, since it locks a row that every worker needs.
create trigger z_record_transitions after update on items
referencing old table as old_items new table as new_items
for each statement execute function record_transitions();

create function follow_counts() returns trigger language plpgsql as $$
begin
  if new.pending + new.running + new.retryable + new.blocked = 0 then
    new.finished_at := coalesce(old.finished_at, clock_timestamp());
  elsif old.finished_at is not null then
    new.finished_at := null;
    new.opened_at := clock_timestamp();
  end if;
  if new.pending + new.running + new.retryable = 0 then
    perform pg_notify('batch_stopped', new.id::text);
  end if;
  return new;
end $$;
create trigger follow_counts before update on batches
for each row when (new.phase = 'visible') execute function follow_counts();
`;
