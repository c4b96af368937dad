export const kinds: string = /* sql */ `
create table later_settings (tenant_id text collate "C" primary key, settings jsonb not null);

create table depths (
  tenant_id text collate "C" not null,
  step_seconds integer not null,
  at timestamptz not null,
  kind text not null,
  items bigint not null,
  primary key (tenant_id, step_seconds, at, kind)
) with (fillfactor = 70);
create index on depths (step_seconds, at);

create table batch_stops (
  id bigint generated always as identity primary key,
  tenant_id text collate "C" not null,
  batch_id uuid not null,
  snapshot jsonb not null,
  at timestamptz not null default clock_timestamp()
);

create or replace function announce_stop() returns trigger language plpgsql as $$
begin
  insert into batch_stops (tenant_id, batch_id, snapshot)
  select new.tenant_id, new.id, jsonb_build_object(
    'counts', jsonb_build_object(
      'requested', new.requested, 'accepted', new.accepted, 'pending', 0, 'running', 0, 'retryable', 0,
      'blocked', new.blocked, 'succeeded', new.succeeded, 'rejected', new.rejected, 'failed', new.failed,
      'cancelled', new.cancelled),
    'openedAt', new.opened_at, 'finishedAt', new.finished_at,
    'inputTokens', coalesce(sum(input_tokens), 0), 'cacheReadTokens', coalesce(sum(cache_read_tokens), 0),
    'cacheWriteTokens', coalesce(sum(cache_write_tokens), 0), 'outputTokens', coalesce(sum(output_tokens), 0),
    'cost', coalesce(sum(cost), 0)::text)
  from ledger_totals where batch_id = new.id
  having exists (select from tenants where id = new.tenant_id and settings->'webhook' <> 'null');
  return null;
end $$;

alter table calls add column outcome_if_lost text not null default 'unknown';

create or replace function close_documents() returns trigger language plpgsql as $$
declare
  stopped uuid[];
  unreserved uuid[];
  ended uuid[];
begin
  select array_agg(id), array_agg(id) filter (where state <> 'retryable'),
    array_agg(id) filter (where state not in ('retryable', 'blocked'))
  into stopped, unreserved, ended
  from (
    select id, state from new_items where kind = 'summary' and state not in ('pending', 'running')
    except select id, state from old_items
  ) changed;
  if stopped is null then return null; end if;

  update calls set outcome = case when outcome = 'open' then outcome_if_lost else outcome end,
    hold_tokens = case when outcome = 'open' then hold_tokens else 0 end,
    hold_cost = case when outcome = 'open' then hold_cost else 0 end
  where id = any(array(
    select id from calls where item_id = any(stopped)
      and (outcome = 'open' or outcome = 'reserved' and hold_tokens > 0 and item_id = any(unreserved))
    order by id for no key update));
  if ended is not null then perform enter_in_ledger(ended); end if;
  return null;
end $$;
`;

export const copyDepths = {
  backfill: /* sql */ `
  with page as (
    select distinct tenant_id from samples where $1::text is null or tenant_id > $1 order by 1 limit 50
  ), copied as (
    insert into depths
    select tenant_id, step_seconds, at, kind, items
    from samples join page using (tenant_id),
      lateral (values ('thumbnail', thumbnails), ('summary', summaries)) depth(kind, items)
    where items is not null on conflict do nothing
  )
  select max(tenant_id) as cursor from page`,
};
