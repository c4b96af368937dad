import { hash } from "node:crypto";
import { auditBilling, enterRejected, USAGE_SUMS } from "@penstock/billing";
import {
  type BatchOptions,
  BUILTIN_PROFILE,
  type Draft,
  type RequestResult,
  type StoredUsage,
  toUsage,
} from "@penstock/contracts";
import type { ItemRow, KindOfWork, NewItem, TenantRow } from "@penstock/engine";
import { redactDraft } from "@penstock/intake/redact";
import { json, prepared, sql } from "@penstock/postgres";
import { estimateTokens } from "@penstock/summarizers/plan";
import { expireTexts } from "./expiry.ts";
import { allowedProfiles, checkProfile } from "./profiles/access.ts";
import { startHealthGauges } from "./profiles/gauges.ts";
import { warnOfUnoffered } from "./profiles/offered.ts";
import { eraseHealth, hastenProbes } from "./profiles/stored-health.ts";
import { unblockDocuments } from "./unblocking/unblock.ts";
import {
  BATCH_WARNING_FIELDS,
  type BatchWarningFields,
  batchWarnings,
  documentWarnings,
} from "./warnings.ts";

export interface SummaryOptions {
  profile: string;
  instructions: string | null;
}

interface DocumentRow extends ItemRow {
  /** A document that intake rejected has the name of its file, if it came from one. */
  input: { contentHash?: string; name?: string };
  /** `profile` is set if a fallback wrote the summary. */
  result: { profile?: string } | null;
  details: StoredUsage & { summary: string | null };
}

function resolveOptions({ settings }: TenantRow, asked: BatchOptions): RequestResult<SummaryOptions> {
  const profile = asked.profile ?? settings.profile;
  const allowed = checkProfile(settings, profile);
  return allowed.ok
    ? { ok: true, value: { profile, instructions: asked.instructions?.trim() || null } }
    : allowed;
}

function toDocument({ settings }: TenantRow, profile: string, given: Draft): NewItem {
  const draft = redactDraft(given, settings.redact);
  const { ref, position, row, warnings, reason, name, text = "" } = draft;
  if (reason) return { ref, position, row, warnings, reason, input: { name } };
  const input = { contentHash: hash("sha256", text) };
  const masked = draft !== given || undefined;
  return {
    ref,
    position,
    row,
    warnings,
    input,
    masked,
    content: text,
    lane: profile,
    weight: estimateTokens(text),
  };
}

/** A row of sums as json. The cost is text, since it can be too large for a JavaScript number. */
const USAGE_FIELDS = sql`
  'inputTokens', input_tokens, 'cacheReadTokens', cache_read_tokens, 'cacheWriteTokens', cache_write_tokens,
  'outputTokens', output_tokens, 'cost', cost::text`;

export const summaryKind: KindOfWork<SummaryOptions, DocumentRow> = {
  name: "summary",

  resolveOptions: async (_, tenant, asked) => resolveOptions(tenant, asked),
  toItems: async (_db, tenant, { profile }, drafts) =>
    drafts.map((draft) => toDocument(tenant, profile, draft)),
  async saveContent(tx, tenantId, items) {
    await tx.query(prepared`
      insert into texts (item_id, tenant_id, text)
      select id, ${tenantId}, content from jsonb_to_recordset(${json(items)}) as item(id uuid, content text)`);
  },
  recordRejected: enterRejected,
  async unblock(db, tenantId, retried) {
    if (retried?.profile) await hastenProbes(db, [retried.profile]);
    await unblockDocuments(db, tenantId, retried?.id);
  },
  checkRetry: ({ settings }, { profile }) => checkProfile(settings, profile ?? BUILTIN_PROFILE),
  warnOfSettings: (db, { settings }) =>
    warnOfUnoffered(
      db,
      allowedProfiles(settings).filter((name) => name !== BUILTIN_PROFILE),
    ),

  batchDetails: sql`(
    select json_build_object('profile', b.profile, ${BATCH_WARNING_FIELDS}, ${USAGE_FIELDS})
    from (select ${USAGE_SUMS} from ledger_totals where batch_id = b.id) used)`,
  viewBatch: (details: StoredUsage & BatchWarningFields) => ({
    profile: details.profile,
    usage: toUsage(details),
    warnings: batchWarnings(details),
  }),
  itemDetails: sql`(
    select json_build_object(${USAGE_FIELDS},
      'summary', (select text from summaries where item_id = i.id and i.state = 'succeeded'))
    from (select ${USAGE_SUMS} from ledger where item_id = i.id) used)`,
  viewItem({ state, reason, result, details }) {
    const expired = state === "succeeded" && details.summary === null && !reason;
    return {
      summary: details.summary,
      usage: toUsage(details),
      warnings: documentWarnings(expired, result?.profile),
    };
  },
  exportColumns: () => ({
    source: (row) => row.input.name ?? null,
    names: ["summary"],
    cells: (row) => [row.details.summary],
  }),

  async deleteContent(tx, ids) {
    await tx.query(sql`
      with gone_texts as (delete from texts where item_id = any(${ids})),
        gone_parts as (delete from parts where item_id = any(${ids}))
      delete from summaries where item_id = any(${ids})`);
  },
  async eraseTenant({ db }, tenantId) {
    await db.query(
      sql`update batches set instructions = null where tenant_id = ${tenantId} and instructions is not null`,
    );
    await eraseHealth(db, tenantId);
  },

  startDuties: async (reconciler) => startHealthGauges(reconciler),
  expire: expireTexts,
  audit: (reconciler) => auditBilling(reconciler, "summary"),
};
