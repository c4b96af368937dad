export const reconciliations: string = /* sql */ `
-- One row. The store's marker holds its id.
create table installation (
  id uuid primary key default gen_random_uuid(),
  -- When the schedule last asked for a run.
  scheduled_at timestamptz(3) not null default now()
);
insert into installation default values;

create table reconciliations (
  id uuid primary key,
  status text not null default 'running' check (status in ('running', 'finished', 'failed')),
  trigger text not null check (trigger in ('schedule', 'request')),
  dry_run boolean not null,
  deep boolean not null,
  prune boolean not null,
  rebuild boolean not null,
  -- How often a reconciler has taken it. The fence on writes to the report.
  starts integer not null default 0,
  created_at timestamptz not null default now(),
  started_at timestamptz,
  finished_at timestamptz,
  error jsonb,
  counts jsonb not null,
  findings jsonb not null default '[]',
  retention jsonb not null default '[]'
);
create index reconciliations_running on reconciliations (id) where status = 'running';

-- When the last of a deleted tenant's data was gone.
alter table tenants add column erased_at timestamptz;
create index tenants_to_erase on tenants (id) where deleted_at is not null and erased_at is null;

-- An item gets its image when it first succeeds, so these are repairs: under way, or given up.
create index items_in_repair on items (tenant_id, image) where image is not null and state <> 'succeeded';
create index items_by_upload on items (tenant_id, (input->>'upload')) where input->>'upload' is not null;
create index batches_watermarked on batches (tenant_id) where variants::text like '%"watermark":%';
`;
