import * as z from "zod";

/** Why an item is in its state. docs/operations.md says what to do about each. */
export const ReasonCode = z.enum([
  // The row or document as it was submitted
  "invalid_row",
  "invalid_url",
  "upload_not_found",
  "empty_document",
  "document_too_large",
  // Fetching
  "source_not_found",
  "source_forbidden",
  "source_blocked",
  "source_refused",
  "source_too_large",
  "source_unavailable",
  "source_timeout",
  "too_many_redirects",
  "rate_limited",
  // Decoding
  "not_an_image",
  "unsupported_format",
  "decode_failed",
  "image_too_large",
  // Budgets and providers
  "budget_exceeded",
  "profile_not_allowed",
  "profile_unavailable",
  "provider_quota",
  "provider_unauthorized",
  "provider_model_unknown",
  "provider_unavailable",
  "provider_timeout",
  "provider_malformed",
  "provider_rejected",
  "prompt_truncated",
  "summary_truncated",
  "summary_empty",
  "summary_refused",
  "summary_too_long",
  // Penstock itself
  "worker_lost",
  "worker_stopped",
  "storage_unavailable",
  "database_unavailable",
  "database_timeout",
  "output_busy",
  "internal_error",
  // People and policies
  "cancelled",
  "reopened",
  "repair",
  "source_changed",
  "render_changed",
  "source_expired",
  "erased",
]);
export type ReasonCode = z.infer<typeof ReasonCode>;

export const Reason = z.object({ code: ReasonCode, message: z.string() });
export type Reason = z.infer<typeof Reason>;

/** Something that the user should know about an item, a batch or settings that can still work. */
export const Warning = z.object({ code: z.string().max(64), message: z.string().max(1000) });
export type Warning = z.infer<typeof Warning>;

export interface Refusal<Code = ReasonCode> {
  ok: false;
  reason: { code: Code; message: string };
}

/** An expected failure is a value. Exceptions are for bugs and lost connections. */
export type Result<T, Code = ReasonCode> = { ok: true; value: T } | Refusal<Code>;

export function refuse<const Code = ReasonCode>(code: Code, message: string): Refusal<Code> {
  return { ok: false, reason: { code, message } };
}
