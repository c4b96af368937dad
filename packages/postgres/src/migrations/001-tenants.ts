export const tenants: string = /* sql */ `
-- A deleted tenant keeps its row, so that its id is never used again.
create table tenants (
  id text collate "C" primary key,
  settings jsonb not null,
  -- Rises with each change of settings, so that Redis never goes back to older limits.
  version integer not null default 1,
  secret bytea not null,
  created_at timestamptz not null default now(),
  deleted_at timestamptz
);

create table api_keys (
  id uuid primary key,
  tenant_id text collate "C" not null references tenants,
  hash bytea not null unique,
  prefix text not null,
  created_at timestamptz not null default now(),
  revoked_at timestamptz
);
create index on api_keys (tenant_id, id);

create table presets (
  tenant_id text collate "C" not null references tenants,
  name text collate "C" not null,
  -- json, not jsonb: variants keep the order in which they were written.
  variants json not null,
  updated_at timestamptz not null default now(),
  primary key (tenant_id, name)
);
`;
