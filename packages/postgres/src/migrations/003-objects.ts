export const objects: string = /* sql */ `
-- The manifest: a row per key, recorded before the object is written. "C" sorts as stores list.
create table objects (
  key text collate "C" primary key,
  -- 'missing' and 'damaged': it was committed, and reconciliation found that the store no longer has it whole.
  state text not null default 'pending' check (state in ('pending', 'committed', 'missing', 'damaged', 'deleting')),
  bytes integer not null,
  -- SHA-256.
  checksum bytea not null,
  width integer,
  height integer,
  -- The item that rendered it; its batch's preset renders the same bytes again. Null for an upload.
  item_id uuid,
  -- When it was last recorded or, for an upload, last named by a batch.
  touched_at timestamptz not null default now(),
  -- Since when retention has seen it as an old generation.
  retired_at timestamptz
) with (fillfactor = 85);
create index objects_unrestored on objects (key) where state in ('missing', 'damaged');
create index objects_unsettled on objects (state, key) where state in ('pending', 'deleting');

-- What each URL gave last, to fetch it conditionally or not at all.
create table sources (
  tenant_id text collate "C" not null,
  url_hash bytea not null,
  image text collate "C" not null,
  validators jsonb not null,
  batch_id uuid not null,
  primary key (tenant_id, url_hash)
);
`;
