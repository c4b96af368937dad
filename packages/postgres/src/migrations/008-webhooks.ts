export const webhooks: string = /* sql */ `
create table deliveries (
  id uuid primary key default gen_random_uuid(),
  seq bigint generated always as identity unique,
  tenant_id text collate "C" not null,
  batch_id uuid not null references batches on delete cascade,
  type text not null,
  -- A batch that resumes is unblocked in steps, and stops between them. So word that it is blocked
  -- again waits a little, and is withdrawn if more items end meanwhile.
  tentative boolean not null,
  -- The parts of the batch that change, as they were.
  snapshot jsonb not null,
  state text not null default 'pending' check (state in ('pending', 'retrying', 'delivered', 'failed')),
  -- The fence.
  attempts integer not null default 0,
  -- Null once it is delivered or given up. During an attempt, when another replica may take it over.
  due_at timestamptz default now(),
  error text,
  created_at timestamptz not null default clock_timestamp()
);
create index on deliveries (batch_id, seq);
create index deliveries_due on deliveries (tenant_id, due_at) where due_at is not null;
create index deliveries_troubled on deliveries (state, seq) where state in ('retrying', 'failed');
create index on deliveries (created_at);

create function announce_stop() returns trigger language plpgsql as $$
declare
  counts jsonb := jsonb_build_object(
    'requested', new.requested, 'accepted', new.accepted, 'pending', 0, 'running', 0, 'retryable', 0,
    'blocked', new.blocked, 'succeeded', new.succeeded, 'rejected', new.rejected, 'failed', new.failed,
    'cancelled', new.cancelled);
  last jsonb;
  again boolean;
begin
  if not exists (
    select from tenants where id = new.tenant_id and deleted_at is null and settings->'webhook' <> 'null'
  ) then return null; end if;
  select snapshot->'counts' into last from deliveries where batch_id = new.id order by seq desc limit 1;
  again := new.blocked > 0 and coalesce(last->'blocked' <> '0', false);
  -- A blocked batch runs and stops again with every probe. It is news only if an item has ended since.
  if again and counts = last then return null; end if;

  insert into deliveries (tenant_id, batch_id, type, tentative, due_at, snapshot)
  select new.tenant_id, new.id, case when new.blocked > 0 then 'batch.blocked' else 'batch.finished' end,
    again, now() + again::int * interval '5 s',
    jsonb_build_object('counts', counts, 'openedAt', new.opened_at, 'finishedAt', new.finished_at,
      'inputTokens', coalesce(sum(input_tokens), 0), 'cacheReadTokens', coalesce(sum(cache_read_tokens), 0),
      'cacheWriteTokens', coalesce(sum(cache_write_tokens), 0), 'outputTokens', coalesce(sum(output_tokens), 0),
      'cost', coalesce(sum(cost), 0)::text)
  from ledger_totals where batch_id = new.id
  having exists (select from batches where id = new.id);
  return null;
end $$;

-- Deferred to the commit, by when the last documents are in the ledger. An ordinary change of counts
-- fails the condition and queues nothing.
create constraint trigger announce_stop after update on batches deferrable initially deferred
for each row when (
  new.pending + new.running + new.retryable = 0 and new.phase = 'visible'
  and (old.pending + old.running + old.retryable > 0 or old.phase <> 'visible' or (old.blocked > 0) <> (new.blocked > 0))
) execute function announce_stop();
`;
