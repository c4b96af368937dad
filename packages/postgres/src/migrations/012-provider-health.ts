export const providerHealth: string = /* sql */ `
create table provider_health (
  profile text not null,
  tenant_id text collate "C" not null,
  down boolean not null,
  watched boolean not null,
  state jsonb not null,
  primary key (profile, tenant_id)
);

alter table workers add column abilities jsonb;

alter table calls add column failed_at timestamptz, drop constraint calls_lesson_check,
  add constraint calls_lesson_check check (lesson in ('too_long', 'singled_out', 'truncated')) not valid;

create or replace function enter_in_ledger(item_ids uuid[]) returns void language plpgsql as $$
begin
  with entries as (
    insert into ledger (tenant_id, batch_id, item_id, round, ref, content_hash, state, profile, model, prices,
      basis, reused_from, input_tokens, cache_read_tokens, cache_write_tokens, output_tokens, cost, calls, carried)
    select i.tenant_id, i.batch_id, i.id, i.round, i.ref, i.input->>'contentHash', i.state,
      coalesce(i.result->>'profile', (c.last).profile, b.profile), (c.last).model, (c.last).prices,
      case when c.estimated then 'estimated' when c.measured then 'measured'
        when i.result ? 'reusedFrom' then 'reused' else 'none' end,
      (i.result->>'reusedFrom')::uuid,
      coalesce(c.input_tokens, 0), coalesce(c.cache_read_tokens, 0), coalesce(c.cache_write_tokens, 0),
      coalesce(c.output_tokens, 0), coalesce(c.cost, 0), coalesce(c.calls, '[]'), coalesce(c.carried, false)
    from items i
    join batches b on b.id = i.batch_id
    cross join lateral (
      select (array_agg(made order by outcome in ('measured', 'estimated') desc, id desc)
          filter (where profile = coalesce(i.result->>'profile', profile)))[1] as last,
        bool_or(outcome = 'estimated') as estimated, bool_or(outcome = 'measured') as measured,
        sum(input_tokens) as input_tokens, sum(cache_read_tokens) as cache_read_tokens,
        sum(cache_write_tokens) as cache_write_tokens, sum(output_tokens) as output_tokens, sum(cost) as cost,
        bool_or(month < date_trunc('month', now() at time zone 'UTC')) as carried,
        jsonb_agg(jsonb_build_object(
          'id', id, 'requestId', request_id, 'outcome', outcome, 'month', to_char(month, 'YYYY-MM'),
          'inputTokens', input_tokens, 'cacheReadTokens', cache_read_tokens, 'cacheWriteTokens', cache_write_tokens,
          'outputTokens', output_tokens, 'cost', cost::text) order by id) as calls
      from calls made where item_id = i.id and round = i.round and outcome <> 'reserved'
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
`;
