/** The rows of a transition table that are tallied, each with its sign. */
const counted = (table: string, sign: 1 | -1): string => /* sql */ `
  select tenant_id, batch_id, state, reason, input, result, ${sign} as n from ${table}
  where state = 'succeeded' or reason is not null`;

/** One insert into a table with no index: it takes no lock, and writes nothing when an attempt starts. */
const tally = (event: string, tables: string, moves: string): string => /* sql */ `
create function tally_${event}() returns trigger language plpgsql as $$
begin
  with moves as (${moves})
  insert into tally_changes (tenant_id, batch_id, subject, name, count, bytes, worked)
  select tenant_id, batch_id, state, coalesce(reason->>'code', ''), sum(n), 0, ${event === "update"}
  from moves group by 1, 2, 3, 4 having sum(n) <> 0
  union all
  select tenant_id, batch_id, 'output',
    -- Each focal point can have its own generation, which would make a tally per item.
    case when input ? 'focalPoint' then regexp_replace(name, '[.].+[.]', '.0.') else name end,
    sum(n), sum(n * bytes), false
  from moves, jsonb_to_recordset(result->'outputs') as output(name text, bytes bigint)
  where state = 'succeeded' group by 1, 2, 4 having sum(n) <> 0 or sum(n * bytes) <> 0;
  return null;
end $$;
create trigger tally_${event} after ${event} on items referencing ${tables}
for each statement execute function tally_${event}();`;

export const monitoring: string = /* sql */ `
-- Items by state and reason, and outputs by name. Under the nil batch id, the sum of a tenant's batches.
create table tallies (
  tenant_id text collate "C" not null,
  batch_id uuid not null,
  -- An item's state, or 'output'.
  subject text collate "C" not null,
  -- A reason code or '', or an output's name.
  name text collate "C" not null,
  count bigint not null,
  bytes bigint not null,
  primary key (tenant_id, batch_id, subject, name)
) with (fillfactor = 80);

-- What the reconciler has yet to add to the tallies. Readers add it themselves, so they are never behind.
create table tally_changes (
  like tallies,
  -- False for rows that were rejected at intake or deleted, which are not throughput.
  worked boolean not null,
  at timestamptz not null default now()
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000);

${tally("insert", "new table as new_items", counted("new_items", 1))}
${tally("delete", "old table as old_items", counted("old_items", -1))}
${tally(
  "update",
  "old table as old_items new table as new_items",
  `${counted("new_items", 1)} union all ${counted("old_items", -1)}`,
)}

-- History, once for each length of step. The tenant '' is all of them; an idle tenant has no rows.
create table samples (
  tenant_id text collate "C" not null,
  step_seconds integer not null,
  at timestamptz not null,
  -- The most unfinished items seen. Null until the reconciler has looked.
  thumbnails bigint,
  summaries bigint,
  succeeded bigint not null,
  unsuccessful bigint not null,
  primary key (tenant_id, step_seconds, at)
) with (fillfactor = 70);
create index on samples (step_seconds, at);

create index items_by_reason on items (batch_id, (reason->>'code'), state, seq) where reason is not null;
create index on batches (finished_at) where finished_at is not null;
create index on batches (tenant_id, finished_at) where finished_at is not null;
`;
