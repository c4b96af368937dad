export const ledger: string = /* sql */ `
-- Costs are whole picodollars.

-- A row per provider request, written before it is sent. A 'reserved' row, whose id is its item's, is
-- not a request: it holds the budget for the parts of a long document that are still to come.
create table calls (
  id uuid primary key,
  tenant_id text collate "C" not null,
  -- The month of its hold, in which it counts.
  month date not null,
  batch_id uuid not null,
  item_id uuid not null,
  round integer not null,
  attempt integer not null,
  reuse_key text collate "C" not null,
  profile text not null,
  model text not null,
  prices jsonb not null,
  outcome text not null check (outcome in
    ('reserved', 'open', 'measured', 'estimated', 'unbilled', 'unknown', 'released')),
  hold_tokens bigint not null,
  hold_cost numeric not null,
  input_tokens bigint not null default 0,
  cache_read_tokens bigint not null default 0,
  cache_write_tokens bigint not null default 0,
  output_tokens bigint not null default 0,
  cost numeric not null default 0,
  request_id text,
  -- What later attempts learn from it: to split the document smaller, or that it was refused while its profile was not blocked.
  lesson text check (lesson in ('too_long', 'singled_out')),
  release_reason text,
  created_at timestamptz not null default now()
);
create index on calls (item_id);
create index calls_holding on calls (tenant_id, reuse_key) where outcome in ('open', 'reserved') and hold_tokens > 0;
create index calls_unresolved on calls (outcome, id) where outcome in ('unknown', 'released');

-- The sums of a month's calls. Locking a row is what makes a budget hold under concurrency.
create table spending (
  tenant_id text collate "C" not null,
  month date not null,
  spent_tokens bigint not null default 0,
  spent_cost numeric not null default 0,
  held_tokens bigint not null default 0,
  held_cost numeric not null default 0,
  unknown_tokens bigint not null default 0,
  unknown_cost numeric not null default 0,
  primary key (tenant_id, month)
) with (fillfactor = 50);

create table ledger (
  id bigint generated always as identity primary key,
  at timestamptz not null default now(),
  tenant_id text collate "C" not null,
  batch_id uuid not null,
  item_id uuid not null,
  round integer not null,
  ref text collate "C" not null,
  content_hash text,
  state text not null,
  profile text not null,
  model text,
  prices jsonb,
  basis text not null check (basis in ('measured', 'estimated', 'reused', 'none')),
  reused_from uuid,
  input_tokens bigint not null,
  cache_read_tokens bigint not null,
  cache_write_tokens bigint not null,
  output_tokens bigint not null,
  cost numeric not null,
  -- Its calls as they stood when it was written.
  calls jsonb not null,
  -- Some of its calls counted in an earlier month.
  carried boolean not null,
  unique (item_id, round)
);
create index on ledger (tenant_id, at, id);
create index on ledger (batch_id, at, id);
create index on ledger (tenant_id) where carried;

-- The sums of the ledger, so that statements and batches are read without adding it up.
create table ledger_totals (
  tenant_id text collate "C" not null,
  day date not null,
  batch_id uuid not null,
  documents bigint not null,
  input_tokens bigint not null,
  cache_read_tokens bigint not null,
  cache_write_tokens bigint not null,
  output_tokens bigint not null,
  cost numeric not null,
  primary key (tenant_id, day, batch_id)
) with (fillfactor = 50);
create index on ledger_totals (batch_id);

create function refuse_change() returns trigger language plpgsql as $$
begin
  raise exception 'the ledger is append-only';
end $$;
create trigger append_only before update or delete or truncate on ledger
for each statement execute function refuse_change();

create function count_calls() returns trigger language plpgsql as $$
declare
  before calls[] := '{}';
begin
  if tg_op = 'UPDATE' then before := array(select c::calls from old_calls c); end if;
  insert into spending as s
  select tenant_id, month,
    sum(n * (input_tokens + cache_read_tokens + cache_write_tokens + output_tokens)), sum(n * cost),
    sum(n * hold_tokens * (outcome in ('open', 'reserved'))::int),
    sum(n * hold_cost * (outcome in ('open', 'reserved'))::int),
    sum(n * hold_tokens * (outcome = 'unknown')::int), sum(n * hold_cost * (outcome = 'unknown')::int)
  from (select 1 as n, * from new_calls union all select -1, * from unnest(before)) moves
  group by tenant_id, month order by tenant_id, month
  on conflict (tenant_id, month) do update set
    spent_tokens = s.spent_tokens + excluded.spent_tokens, spent_cost = s.spent_cost + excluded.spent_cost,
    held_tokens = s.held_tokens + excluded.held_tokens, held_cost = s.held_cost + excluded.held_cost,
    unknown_tokens = s.unknown_tokens + excluded.unknown_tokens, unknown_cost = s.unknown_cost + excluded.unknown_cost;
  return null;
end $$;
create trigger count_new_calls after insert on calls
referencing new table as new_calls for each statement execute function count_calls();
create trigger count_changed_calls after update on calls
referencing old table as old_calls new table as new_calls for each statement execute function count_calls();

-- One entry for each of these final items, charging the calls of its round.
create function enter_in_ledger(item_ids uuid[]) returns void language plpgsql as $$
begin
  with entries as (
    insert into ledger (tenant_id, batch_id, item_id, round, ref, content_hash, state, profile, model, prices,
      basis, reused_from, input_tokens, cache_read_tokens, cache_write_tokens, output_tokens, cost, calls, carried)
    select i.tenant_id, i.batch_id, i.id, i.round, i.ref, i.input->>'contentHash', i.state, b.profile, c.model, c.prices,
      case when c.estimated then 'estimated' when c.measured then 'measured'
        when i.result ? 'reusedFrom' then 'reused' else 'none' end,
      (i.result->>'reusedFrom')::uuid,
      coalesce(c.input_tokens, 0), coalesce(c.cache_read_tokens, 0), coalesce(c.cache_write_tokens, 0),
      coalesce(c.output_tokens, 0), coalesce(c.cost, 0), coalesce(c.calls, '[]'), coalesce(c.carried, false)
    from items i
    join batches b on b.id = i.batch_id
    cross join lateral (
      select (array_agg(model order by id desc))[1] as model, (array_agg(prices order by id desc))[1] as prices,
        bool_or(outcome = 'estimated') as estimated, bool_or(outcome = 'measured') as measured,
        sum(input_tokens) as input_tokens, sum(cache_read_tokens) as cache_read_tokens,
        sum(cache_write_tokens) as cache_write_tokens, sum(output_tokens) as output_tokens, sum(cost) as cost,
        bool_or(month < date_trunc('month', now() at time zone 'UTC')) as carried,
        jsonb_agg(jsonb_build_object(
          'id', id, 'requestId', request_id, 'outcome', outcome, 'month', to_char(month, 'YYYY-MM'),
          'inputTokens', input_tokens, 'cacheReadTokens', cache_read_tokens, 'cacheWriteTokens', cache_write_tokens,
          'outputTokens', output_tokens, 'cost', cost::text) order by id) as calls
      from calls where item_id = i.id and round = i.round and outcome <> 'reserved'
    ) c
    where i.id = any(item_ids) order by i.id
    returning *
  )
  insert into ledger_totals as t
  select tenant_id, (at at time zone 'UTC')::date, batch_id, count(*),
    sum(input_tokens), sum(cache_read_tokens), sum(cache_write_tokens), sum(output_tokens), sum(cost)
  from entries group by 1, 2, 3 order by 1, 2, 3
  on conflict (tenant_id, day, batch_id) do update set
    documents = t.documents + excluded.documents, input_tokens = t.input_tokens + excluded.input_tokens,
    cache_read_tokens = t.cache_read_tokens + excluded.cache_read_tokens,
    cache_write_tokens = t.cache_write_tokens + excluded.cache_write_tokens,
    output_tokens = t.output_tokens + excluded.output_tokens, cost = t.cost + excluded.cost;
end $$;

-- However a document stops running (its worker, rescue, a cancellation), its holds are closed, and if
-- it is final its entry is written, in the same transaction.
create function close_documents() returns trigger language plpgsql as $$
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

  update calls set
    outcome = case when outcome = 'reserved' then outcome when profile = 'builtin' then 'unbilled' else 'unknown' end,
    hold_tokens = case when outcome = 'open' then hold_tokens else 0 end,
    hold_cost = case when outcome = 'open' then hold_cost else 0 end
  where item_id = any(stopped)
    and (outcome = 'open' or outcome = 'reserved' and hold_tokens > 0 and item_id = any(unreserved));
  if ended is not null then perform enter_in_ledger(ended); end if;
  return null;
end $$;
create trigger close_documents after update on items
referencing old table as old_items new table as new_items
for each statement execute function close_documents();
`;
