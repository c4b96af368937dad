export const documents: string = /* sql */ `
-- Documents' text is in these three tables and nowhere else, so that it can be deleted while hashes and usage stay.
create table texts (
  item_id uuid primary key,
  tenant_id text collate "C" not null,
  text text not null,
  created_at timestamptz not null default now()
);
-- Ids rise with time, so retention reads these oldest first.
create index on texts (tenant_id, item_id);

create table summaries (
  item_id uuid primary key,
  tenant_id text collate "C" not null,
  -- A hash of the text, the profile and the instructions.
  reuse_key text collate "C" not null,
  -- The item that paid for it.
  origin_id uuid not null,
  text text not null,
  created_at timestamptz not null default now()
);
create index on summaries (tenant_id, reuse_key);
create index on summaries (tenant_id, item_id);

-- The summaries of a long document's parts, kept so that a retry does not pay for them again.
create table parts (
  item_id uuid not null,
  -- A hash of the reuse key and of how the document was split.
  plan text collate "C" not null,
  step integer not null,
  text text not null,
  primary key (item_id, plan, step)
);

-- Profiles whose provider refuses all calls, for a spent quota or a bad key.
create table profile_blocks (
  profile text primary key,
  reason jsonb not null,
  -- The item that was refused first. Others are held back only once a second one confirms it.
  item_id uuid not null,
  confirmed boolean not null default false,
  since timestamptz not null default now(),
  probe_at timestamptz not null
);
`;
