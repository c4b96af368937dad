import {
  type Draft,
  type Kind,
  type Limits,
  maskCredentials,
  maskRef,
  type Preview,
  type PreviewQuery,
  type RedactionKind,
} from "@penstock/contracts";
import { isDocumentName } from "./file-kinds.ts";
import { InputError } from "./input-error.ts";
import { readInput } from "./read-input.ts";
import { redactDraft } from "./redact/redact.ts";

type Asked = PreviewQuery & { tenantId?: string; redact: RedactionKind[] };

const ROWS_SHOWN = 20;
const TEXT_SHOWN = 200;

function toRow({ row, ref, position, url, text, warnings, reason }: Draft): Preview["items"][number] {
  // The cut may fall between the two halves of an emoji.
  const cut = text && text.length > TEXT_SHOWN && `${text.slice(0, TEXT_SHOWN - 1).replace(/\p{Cs}$/u, "")}…`;
  return {
    row,
    ref: maskRef(ref),
    position,
    url: url && maskCredentials(url),
    text: cut || text,
    warnings,
    reason,
  };
}

/** Reads the whole input, and keeps its counts and first rows. */
async function previewAs(kind: Kind, path: string, query: Asked, limits: Limits): Promise<Preview> {
  const input = readInput(path, { ...query, kind, limits });
  const counts = { accepted: 0, rejected: 0 };
  const rows: Record<keyof typeof counts, Preview["items"]> = { accepted: [], rejected: [] };
  for await (const page of input.pages) {
    for (const draft of page) {
      const fate = draft.reason ? "rejected" : "accepted";
      if (++counts[fate] <= ROWS_SHOWN) rows[fate].push(toRow(redactDraft(draft, query.redact)));
    }
  }
  return {
    kind,
    layout: input.layout,
    counts: { ...counts, skippedRows: input.skippedRows },
    items: rows.accepted,
    rejected: rows.rejected,
  };
}

export async function previewFile(path: string, query: Asked, limits: Limits): Promise<Preview> {
  if (query.kind) return previewAs(query.kind, path, query, limits);
  try {
    const catalogue = await previewAs("thumbnail", path, query, limits);
    if (catalogue.counts.accepted > 0 || !isDocumentName(query.filename ?? "")) return catalogue;
  } catch (error) {
    if (!(error instanceof InputError) || error.code === "too_many_items") throw error;
  }
  return previewAs("summary", path, query, limits);
}
