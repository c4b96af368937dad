import { hash } from "node:crypto";
import { auditBilling, enterRejected, USAGE_SUMS } from "@penstock/billing";
import {
  type BatchOptions,
  BUILTIN_PROFILE,
  type Draft,
  type RequestResult,
  refuse,
  type StoredUsage,
  toUsage,
  type Warning,
} from "@penstock/contracts";
import type { ItemRow, KindOfWork, NewItem, TenantRow } from "@penstock/engine";
import { redactDraft } from "@penstock/intake/redact";
import { json, prepared, sql } from "@penstock/postgres";
import { estimateTokens } from "@penstock/summarizers/plan";
import { expireTexts } from "./expiry.ts";
import { hastenProbe, startBlockGauge } from "./profiles/blocks.ts";
import { unblockDocuments } from "./unblocking.ts";

export interface SummaryOptions {
  profile: string;
  instructions: string | null;
}

interface DocumentRow extends ItemRow {
  /** A document that intake rejected has the name of its file, if it came from one. */
  input: { contentHash?: string; name?: string };
  details: StoredUsage & { summary: string | null };
}

const SUMMARY_EXPIRED: Warning = {
  code: "summary_expired",
  message: "The tenant's retention policy has deleted the summary.",
};

function resolveOptions({ settings }: TenantRow, asked: BatchOptions): RequestResult<SummaryOptions> {
  const profile = asked.profile ?? settings.profile;
  const allowed = new Set([BUILTIN_PROFILE, settings.profile, ...settings.profiles]);
  if (allowed.has(profile))
    return { ok: true, value: { profile, instructions: asked.instructions?.trim() || null } };
  const message = `This tenant may use ${[...allowed].join(", ")}. To use "${profile}", add it to the tenant's \`profiles\`.`;
  return refuse("profile_not_allowed", message);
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
    if (retried?.profile) await hastenProbe(db, retried.profile);
    await unblockDocuments(db, tenantId);
  },

  batchDetails: sql`(
    select json_build_object('profile', b.profile, ${USAGE_FIELDS})
    from (select ${USAGE_SUMS} from ledger_totals where batch_id = b.id) used)`,
  viewBatch: (details: StoredUsage & { profile: string }) => ({
    profile: details.profile,
    usage: toUsage(details),
  }),
  itemDetails: sql`(
    select json_build_object(${USAGE_FIELDS},
      'summary', (select text from summaries where item_id = i.id and i.state = 'succeeded'))
    from (select ${USAGE_SUMS} from ledger where item_id = i.id) used)`,
  viewItem({ state, reason, details }) {
    const expired = state === "succeeded" && details.summary === null && !reason;
    return { summary: details.summary, usage: toUsage(details), warnings: expired ? [SUMMARY_EXPIRED] : [] };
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
  },

  startDuties: async (reconciler) => startBlockGauge(reconciler),
  expire: expireTexts,
  audit: (reconciler) => auditBilling(reconciler, "summary"),
};
