-- Today's schema, as the migrations make it. Change it with a migration, and then refresh this file with
-- `pnpm exec vitest run packages/postgres/src/schema --update`. Comments are written here, and are kept.
-- All costs are whole picodollars.
create table api_keys (
  id uuid not null,
  tenant_id text collate "C" not null,
  hash bytea not null,
  prefix text not null,
  created_at timestamp with time zone not null default now(),
  revoked_at timestamp with time zone,
  UNIQUE (hash),
  PRIMARY KEY (id),
  FOREIGN KEY (tenant_id) REFERENCES tenants(id)
);
CREATE INDEX api_keys_tenant_id_id_idx ON api_keys USING btree (tenant_id, id);

-- Each time that a batch stops running, if its tenant has a webhook. The reconciler makes deliveries of them.
create table batch_stops (
  id bigint not null generated always as identity,
  tenant_id text collate "C" not null,
  batch_id uuid not null,
  snapshot jsonb not null,
  at timestamp with time zone not null default clock_timestamp(),
  PRIMARY KEY (id)
);

create table batches (
  id uuid not null,
  tenant_id text collate "C" not null,
  kind text not null,
  -- Only a visible batch exists for users and workers.
  phase text not null default 'loading'::text,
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
  created_at timestamp with time zone not null default now(),
  -- When it last went from no unfinished items to some; while it loads, when its last page came.
  opened_at timestamp with time zone not null default now(),
  finished_at timestamp with time zone,
  CHECK (phase = ANY (ARRAY['loading'::text, 'visible'::text, 'discarding'::text])),
  PRIMARY KEY (id),
  FOREIGN KEY (tenant_id) REFERENCES tenants(id)
) with (fillfactor=50);
CREATE INDEX batches_finished_at_idx ON batches USING btree (finished_at) WHERE finished_at IS NOT NULL;
CREATE INDEX batches_tenant_id_finished_at_idx ON batches USING btree (tenant_id, finished_at) WHERE finished_at IS NOT NULL;
CREATE INDEX batches_tenant_id_id_idx ON batches USING btree (tenant_id, id);
CREATE UNIQUE INDEX batches_tenant_id_idempotency_key_idx ON batches USING btree (tenant_id, idempotency_key) WHERE idempotency_key IS NOT NULL;
CREATE INDEX batches_unfinished ON batches USING btree (tenant_id, kind) WHERE finished_at IS NULL;
CREATE INDEX batches_watermarked ON batches USING btree (tenant_id) WHERE variants::text ~~ '%"watermark":%'::text;
CREATE CONSTRAINT TRIGGER announce_stop AFTER UPDATE ON batches DEFERRABLE INITIALLY DEFERRED FOR EACH ROW WHEN ((new.pending + new.running + new.retryable) = 0 AND new.phase = 'visible'::text AND ((old.pending + old.running + old.retryable) > 0 OR old.phase <> 'visible'::text OR (old.blocked > 0) <> (new.blocked > 0))) EXECUTE FUNCTION announce_stop();
CREATE TRIGGER follow_counts BEFORE UPDATE ON batches FOR EACH ROW WHEN (new.phase = 'visible'::text) EXECUTE FUNCTION follow_counts();

-- A row per provider request, written before it is sent. A 'reserved' row, whose id is its item's, is
-- not a request: it holds the budget for the parts of a long document that are still to come.
create table calls (
  id uuid not null,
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
  outcome text not null,
  hold_tokens bigint not null,
  hold_cost numeric not null,
  input_tokens bigint not null default 0,
  cache_read_tokens bigint not null default 0,
  cache_write_tokens bigint not null default 0,
  output_tokens bigint not null default 0,
  cost numeric not null default 0,
  request_id text,
  -- What later attempts must know: its prompt was too long, or its answer cut off. Only release 0.1.0 writes 'singled_out'.
  lesson text,
  release_reason text,
  created_at timestamp with time zone not null default now(),
  -- What an 'open' call becomes if its attempt ends without an answer.
  outcome_if_lost text not null default 'unknown'::text,
  -- When the provider failed it without saying that the document was at fault.
  failed_at timestamp with time zone,
  CHECK (lesson = ANY (ARRAY['too_long'::text, 'singled_out'::text, 'truncated'::text])) NOT VALID,
  CHECK (outcome = ANY (ARRAY['reserved'::text, 'open'::text, 'measured'::text, 'estimated'::text, 'unbilled'::text, 'unknown'::text, 'released'::text])),
  PRIMARY KEY (id)
);
CREATE INDEX calls_holding ON calls USING btree (tenant_id, reuse_key) WHERE (outcome = ANY (ARRAY['open'::text, 'reserved'::text])) AND hold_tokens > 0;
CREATE INDEX calls_item_id_idx ON calls USING btree (item_id);
CREATE INDEX calls_unresolved ON calls USING btree (outcome, id) WHERE outcome = ANY (ARRAY['unknown'::text, 'released'::text]);
CREATE TRIGGER count_changed_calls AFTER UPDATE ON calls REFERENCING OLD TABLE AS old_calls NEW TABLE AS new_calls FOR EACH STATEMENT EXECUTE FUNCTION count_calls();
CREATE TRIGGER count_new_calls AFTER INSERT ON calls REFERENCING NEW TABLE AS new_calls FOR EACH STATEMENT EXECUTE FUNCTION count_calls();

-- Webhooks, sent and unsent.
create table deliveries (
  id uuid not null default gen_random_uuid(),
  seq bigint not null generated always as identity,
  tenant_id text collate "C" not null,
  batch_id uuid not null,
  type text not null,
  -- A batch that resumes is unblocked in steps, and stops between them. So word that it is blocked
  -- again waits a little, and is withdrawn if more items end meanwhile.
  tentative boolean not null,
  -- The parts of the batch that change, as they were.
  snapshot jsonb not null,
  state text not null default 'pending'::text,
  -- Only the holder of the current number may record an attempt's end.
  attempts integer not null default 0,
  -- Null once it is delivered or given up. During an attempt, when another replica may take it over.
  due_at timestamp with time zone default now(),
  error text,
  created_at timestamp with time zone not null default clock_timestamp(),
  FOREIGN KEY (batch_id) REFERENCES batches(id) ON DELETE CASCADE,
  PRIMARY KEY (id),
  UNIQUE (seq),
  CHECK (state = ANY (ARRAY['pending'::text, 'retrying'::text, 'delivered'::text, 'failed'::text]))
);
CREATE INDEX deliveries_batch_id_seq_idx ON deliveries USING btree (batch_id, seq);
CREATE INDEX deliveries_created_at_idx ON deliveries USING btree (created_at);
CREATE INDEX deliveries_due ON deliveries USING btree (tenant_id, due_at) WHERE due_at IS NOT NULL;
CREATE INDEX deliveries_troubled ON deliveries USING btree (state, seq) WHERE state = ANY (ARRAY['retrying'::text, 'failed'::text]);

-- The most unfinished items seen in each step of history. The tenant '' is all of them; an idle tenant has no rows.
create table depths (
  tenant_id text collate "C" not null,
  step_seconds integer not null,
  at timestamp with time zone not null,
  kind text not null,
  items bigint not null,
  PRIMARY KEY (tenant_id, step_seconds, at, kind)
) with (fillfactor=70);
CREATE INDEX depths_step_seconds_at_idx ON depths USING btree (step_seconds, at);

-- One row. The store's marker holds its id.
create table installation (
  id uuid not null default gen_random_uuid(),
  -- When the schedule last asked for a run.
  scheduled_at timestamp(3) with time zone not null default now(),
  PRIMARY KEY (id)
);

-- No foreign keys here or on transitions: they would be checked once per row of a million-row import.
create table items (
  id uuid not null,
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
  state text not null,
  reason jsonb,
  -- Only rises. Only the holder of the current number may end an attempt.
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
  next_attempt_at timestamp with time zone,
  rate_limited_since timestamp with time zone,
  -- What a blocked item waits for, in its kind's own terms.
  needs jsonb,
  -- The name that items with the same content share: for a thumbnail, a keyed hash of the source's bytes.
  image text collate "C",
  result jsonb,
  stages jsonb,
  created_at timestamp with time zone not null default now(),
  updated_at timestamp with time zone not null default now(),
  PRIMARY KEY (id),
  CHECK (state = ANY (ARRAY['pending'::text, 'running'::text, 'retryable'::text, 'blocked'::text, 'succeeded'::text, 'rejected'::text, 'failed'::text, 'cancelled'::text]))
) with (autovacuum_vacuum_scale_factor=0.05);
CREATE INDEX items_blocked ON items USING btree (batch_id, ((needs ->> 'tokens'::text)::bigint), updated_at) WHERE state = 'blocked'::text;
CREATE INDEX items_by_batch ON items USING btree (batch_id, state, seq);
CREATE INDEX items_by_image ON items USING btree (tenant_id, image) WHERE image IS NOT NULL;
CREATE INDEX items_by_reason ON items USING btree (batch_id, (reason ->> 'code'::text), state, seq) WHERE reason IS NOT NULL;
CREATE INDEX items_by_ref ON items USING btree (tenant_id, ref, batch_id);
CREATE INDEX items_by_upload ON items USING btree (tenant_id, (input ->> 'upload'::text)) WHERE (input ->> 'upload'::text) IS NOT NULL;
CREATE INDEX items_in_repair ON items USING btree (tenant_id, image) WHERE image IS NOT NULL AND state <> 'succeeded'::text;
-- Items that wait again after a retry or a block. New ones are left out, so an import does not pay for it.
CREATE INDEX items_returned ON items USING btree (batch_id) INCLUDE (state, next_attempt_at, updated_at) WHERE (state = ANY (ARRAY['pending'::text, 'retryable'::text])) AND dispatch > 1;
CREATE INDEX items_running ON items USING btree (worker_id) WHERE state = 'running'::text;
CREATE TRIGGER close_documents AFTER UPDATE ON items REFERENCING OLD TABLE AS old_items NEW TABLE AS new_items FOR EACH STATEMENT EXECUTE FUNCTION close_documents();
CREATE TRIGGER tally_delete AFTER DELETE ON items REFERENCING OLD TABLE AS old_items FOR EACH STATEMENT EXECUTE FUNCTION tally_delete();
CREATE TRIGGER tally_insert AFTER INSERT ON items REFERENCING NEW TABLE AS new_items FOR EACH STATEMENT EXECUTE FUNCTION tally_insert();
CREATE TRIGGER tally_update AFTER UPDATE ON items REFERENCING OLD TABLE AS old_items NEW TABLE AS new_items FOR EACH STATEMENT EXECUTE FUNCTION tally_update();
CREATE TRIGGER z_record_transitions AFTER UPDATE ON items REFERENCING OLD TABLE AS old_items NEW TABLE AS new_items FOR EACH STATEMENT EXECUTE FUNCTION record_transitions();

-- The settings that release 0.1.0 does not know, and would refuse in tenants.settings.
create table later_settings (
  tenant_id text collate "C" not null,
  settings jsonb not null,
  PRIMARY KEY (tenant_id)
);

create table ledger (
  id bigint not null generated always as identity,
  at timestamp with time zone not null default now(),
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
  basis text not null,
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
  CHECK (basis = ANY (ARRAY['measured'::text, 'estimated'::text, 'reused'::text, 'none'::text])),
  UNIQUE (item_id, round),
  PRIMARY KEY (id)
);
CREATE INDEX ledger_batch_id_at_id_idx ON ledger USING btree (batch_id, at, id);
CREATE INDEX ledger_tenant_id_at_id_idx ON ledger USING btree (tenant_id, at, id);
CREATE INDEX ledger_tenant_id_idx ON ledger USING btree (tenant_id) WHERE carried;
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON ledger FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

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
  PRIMARY KEY (tenant_id, day, batch_id)
) with (fillfactor=50);
CREATE INDEX ledger_totals_batch_id_idx ON ledger_totals USING btree (batch_id);

create table migrations (
  name text not null,
  applied_at timestamp with time zone not null default now(),
  PRIMARY KEY (name)
);

-- The manifest: a row per key, recorded before the object is written. "C" sorts as stores list.
create table objects (
  key text collate "C" not null,
  -- 'missing' and 'damaged': it was committed, and reconciliation found that the store no longer has it whole.
  state text not null default 'pending'::text,
  bytes integer not null,
  -- SHA-256.
  checksum bytea not null,
  width integer,
  height integer,
  -- The item that rendered it; its batch's preset renders the same bytes again. Null for an upload.
  item_id uuid,
  -- When it was last recorded or, for an upload, last named by a batch.
  touched_at timestamp with time zone not null default now(),
  -- Since when retention has seen it as an old generation.
  retired_at timestamp with time zone,
  -- For a row that is 'deleting': until when each unanswered delete may still reach the store.
  deletes_until timestamp with time zone[],
  PRIMARY KEY (key),
  CHECK (state = ANY (ARRAY['pending'::text, 'committed'::text, 'missing'::text, 'damaged'::text, 'deleting'::text]))
) with (fillfactor=85);
CREATE INDEX objects_unrestored ON objects USING btree (key) WHERE state = ANY (ARRAY['missing'::text, 'damaged'::text]);
CREATE INDEX objects_unsettled ON objects USING btree (state, key) WHERE state = ANY (ARRAY['pending'::text, 'deleting'::text]);

-- What Redis has yet to be told. A row restores the tenant's limits and wakes it, after enqueuing the
-- waiting items in its range, if it has one. It is deleted once that is done, and is safe to do twice.
create table outbox (
  id bigint not null generated always as identity,
  tenant_id text collate "C" not null,
  kind text not null,
  batch_id uuid,
  first_seq integer,
  last_seq integer,
  -- Empty the queue and fill it again, to be rid of the jobs of cancelled items.
  purge boolean not null default false,
  -- The row's rank: lowest is sent first. A batch's pages have rising ranks, so a small batch passes a large one.
  turn integer not null default 0,
  claimed_until timestamp with time zone not null default '-infinity'::timestamp with time zone,
  -- How often it could not be sent although Postgres and Redis were working. claimed_until is then its next try.
  failures integer not null default 0,
  PRIMARY KEY (id)
) with (autovacuum_vacuum_scale_factor=0, autovacuum_vacuum_threshold=1000);
CREATE INDEX outbox_turn_id_idx ON outbox USING btree (turn, id);

-- The summaries of a long document's parts, kept so that a retry does not pay for them again.
create table parts (
  item_id uuid not null,
  -- A hash of the reuse key and of how the document was split.
  plan text collate "C" not null,
  step integer not null,
  text text not null,
  PRIMARY KEY (item_id, plan, step)
);

create table presets (
  tenant_id text collate "C" not null,
  name text collate "C" not null,
  -- json, not jsonb: variants keep the order in which they were written.
  variants json not null,
  updated_at timestamp with time zone not null default now(),
  PRIMARY KEY (tenant_id, name),
  FOREIGN KEY (tenant_id) REFERENCES tenants(id)
);

-- Only release 0.1.0 uses this table. See provider_health.
create table profile_blocks (
  profile text not null,
  reason jsonb not null,
  -- The item that was refused first. Others are held back only once a second one confirms it.
  item_id uuid not null,
  confirmed boolean not null default false,
  since timestamp with time zone not null default now(),
  probe_at timestamp with time zone not null,
  PRIMARY KEY (profile)
);

-- What is known of a profile that has failed a call: a row for the whole of it, whose tenant is '', and one for each
-- tenant that has had no answer since its own last failure.
create table provider_health (
  profile text not null,
  tenant_id text collate "C" not null,
  -- Its documents may not call, but for probes.
  down boolean not null,
  -- An answer would be news, so workers report theirs.
  watched boolean not null,
  -- A ProfileHealth or a Trouble: see packages/summaries/src/profiles/health.ts.
  state jsonb not null,
  PRIMARY KEY (profile, tenant_id)
);

create table reconciliations (
  id uuid not null,
  status text not null default 'running'::text,
  trigger text not null,
  dry_run boolean not null,
  deep boolean not null,
  prune boolean not null,
  rebuild boolean not null,
  -- How often a reconciler has taken it. The fence on writes to the report.
  starts integer not null default 0,
  created_at timestamp with time zone not null default now(),
  started_at timestamp with time zone,
  finished_at timestamp with time zone,
  error jsonb,
  counts jsonb not null,
  findings jsonb not null default '[]'::jsonb,
  retention jsonb not null default '[]'::jsonb,
  PRIMARY KEY (id),
  CHECK (status = ANY (ARRAY['running'::text, 'finished'::text, 'failed'::text])),
  CHECK (trigger = ANY (ARRAY['schedule'::text, 'request'::text]))
);
CREATE INDEX reconciliations_running ON reconciliations USING btree (id) WHERE status = 'running'::text;

-- History, once for each length of step. The tenant '' is all of them; an idle tenant has no rows.
-- Damaged outputs that were met outside a reconciliation, until the reconciler has started their repair.
create table repair_requests (
  key text collate "C" not null,
  PRIMARY KEY (key)
);

create table samples (
  tenant_id text collate "C" not null,
  step_seconds integer not null,
  at timestamp with time zone not null,
  -- Only release 0.1.0 uses this column and the next. See depths.
  thumbnails bigint,
  summaries bigint,
  succeeded bigint not null,
  unsuccessful bigint not null,
  PRIMARY KEY (tenant_id, step_seconds, at)
) with (fillfactor=70);
CREATE INDEX samples_step_seconds_at_idx ON samples USING btree (step_seconds, at);

-- What each URL gave last, to fetch it conditionally or not at all.
create table sources (
  tenant_id text collate "C" not null,
  url_hash bytea not null,
  image text collate "C" not null,
  validators jsonb not null,
  batch_id uuid not null,
  PRIMARY KEY (tenant_id, url_hash)
);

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
  PRIMARY KEY (tenant_id, month)
) with (fillfactor=50);

create table summaries (
  item_id uuid not null,
  tenant_id text collate "C" not null,
  -- A hash of the text, the profile and the instructions.
  reuse_key text collate "C" not null,
  -- The item that paid for it.
  origin_id uuid not null,
  text text not null,
  created_at timestamp with time zone not null default now(),
  PRIMARY KEY (item_id)
);
CREATE INDEX summaries_tenant_id_item_id_idx ON summaries USING btree (tenant_id, item_id);
CREATE INDEX summaries_tenant_id_reuse_key_idx ON summaries USING btree (tenant_id, reuse_key);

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
  PRIMARY KEY (tenant_id, batch_id, subject, name)
) with (fillfactor=80);

-- What the reconciler has yet to add to the tallies. Readers add it themselves, so they are never behind.
create table tally_changes (
  tenant_id text collate "C" not null,
  batch_id uuid not null,
  subject text collate "C" not null,
  name text collate "C" not null,
  count bigint not null,
  bytes bigint not null,
  -- False for rows that were rejected at intake or deleted, which are not throughput.
  worked boolean not null,
  at timestamp with time zone not null default now()
) with (autovacuum_vacuum_scale_factor=0, autovacuum_vacuum_threshold=1000);

-- A deleted tenant keeps its row, so that its id is never used again. Add no column while release 0.1.0 may be
-- running: its prepared `select t.*` would fail on every connection.
create table tenants (
  id text collate "C" not null,
  settings jsonb not null,
  -- Rises with each change of settings, so that Redis never goes back to older limits.
  version integer not null default 1,
  secret bytea not null,
  created_at timestamp with time zone not null default now(),
  deleted_at timestamp with time zone,
  erased_at timestamp with time zone,
  PRIMARY KEY (id)
);
CREATE INDEX tenants_to_erase ON tenants USING btree (id) WHERE deleted_at IS NOT NULL AND erased_at IS NULL;

-- Documents' text is in these three tables and nowhere else, so that it can be deleted while hashes and usage stay.
create table texts (
  item_id uuid not null,
  tenant_id text collate "C" not null,
  text text not null,
  created_at timestamp with time zone not null default now(),
  PRIMARY KEY (item_id)
);
CREATE INDEX texts_tenant_id_item_id_idx ON texts USING btree (tenant_id, item_id);

create table transitions (
  item_id uuid not null,
  at timestamp with time zone not null,
  attempt integer not null,
  state text not null,
  reason jsonb,
  worker_id text,
  stages jsonb
);
CREATE INDEX transitions_item_id_idx ON transitions USING btree (item_id);

-- A row per worker process, which renews it as its lease.
create table workers (
  id text not null,
  kind text not null,
  slots integer not null,
  started_at timestamp with time zone not null default now(),
  lease_until timestamp with time zone not null,
  -- What it can do, in its kind's own terms: a summary worker's profiles. Null for release 0.1.0.
  abilities jsonb,
  PRIMARY KEY (id)
);

-- Runs at the commit, by when the batch's last documents are in the ledger.
create function announce_stop() returns trigger language plpgsql as $$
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

-- However a document stops running, this closes its holds and, if it is final, writes its entry.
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

-- Keeps spending equal to the sums of calls.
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

-- One entry for each of these final items, charging the calls of its round. It names the profile, model and prices of
-- the last call that was paid for.
create function enter_in_ledger(item_ids uuid[]) returns void language plpgsql as $$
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

-- Keeps finished_at true to the counts, and tells waiting requests when a batch stops.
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

-- Whatever statement changes items, their history, jobs and counts follow in the same transaction.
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

create function refuse_change() returns trigger language plpgsql as $$
begin
  raise exception 'the ledger is append-only';
end $$;

create function tally_delete() returns trigger language plpgsql as $$
begin
  with moves as (
  select tenant_id, batch_id, state, reason, input, result, -1 as n from old_items
  where state = 'succeeded' or reason is not null)
  insert into tally_changes (tenant_id, batch_id, subject, name, count, bytes, worked)
  select tenant_id, batch_id, state, coalesce(reason->>'code', ''), sum(n), 0, false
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

create function tally_insert() returns trigger language plpgsql as $$
begin
  with moves as (
  select tenant_id, batch_id, state, reason, input, result, 1 as n from new_items
  where state = 'succeeded' or reason is not null)
  insert into tally_changes (tenant_id, batch_id, subject, name, count, bytes, worked)
  select tenant_id, batch_id, state, coalesce(reason->>'code', ''), sum(n), 0, false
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

create function tally_update() returns trigger language plpgsql as $$
begin
  with moves as (
  select tenant_id, batch_id, state, reason, input, result, 1 as n from new_items
  where state = 'succeeded' or reason is not null union all 
  select tenant_id, batch_id, state, reason, input, result, -1 as n from old_items
  where state = 'succeeded' or reason is not null)
  insert into tally_changes (tenant_id, batch_id, subject, name, count, bytes, worked)
  select tenant_id, batch_id, state, coalesce(reason->>'code', ''), sum(n), 0, true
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
