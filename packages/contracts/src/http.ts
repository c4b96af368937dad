import * as z from "zod";
import type { Result } from "./reasons.ts";

export const TENANT_HEADER = "Penstock-Tenant";

/** RFC 9457 problem details. `code` is stable; `detail` is for people. */
export const Problem = z.object({
  type: z.string(),
  title: z.string(),
  status: z.int(),
  code: z.string(),
  detail: z.string(),
});
export type Problem = z.infer<typeof Problem>;

/** What is wrong with a request, by field. */
export function describeIssues({ issues }: z.ZodError): string {
  return issues
    .slice(0, 10)
    .map(({ path, message }) => (path.length ? `${path.join(".")}: ${message}` : message).slice(0, 500))
    .join("; ");
}

/** The reasons for which a package refuses a request, and the status that each is answered with. */
export const REFUSAL_STATUS = {
  invalid_body: 400,
  invalid_request: 400,
  profile_not_allowed: 403,
  too_many_items: 413,
  unknown_preset: 422,
  upload_not_found: 422,
  idempotency_key_reused: 422,
  no_items: 422,
  too_many_outstanding: 429,
  ingest_busy: 503,
  output_busy: 503,
  output_damaged: 503,
  still_running: 503,
};
export type RequestResult<T> = Result<T, keyof typeof REFUSAL_STATUS>;

export const PageQuery = z.object({
  cursor: z.string().max(200).optional(),
  limit: z.coerce.number().int().min(1).max(1000).default(100),
});
export type PageQuery = z.infer<typeof PageQuery>;

export interface Page<T> {
  data: T[];
  next: string | null;
}
