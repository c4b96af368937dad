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

/** The reasons for which a well-formed request is refused, and the status that each is answered with. */
export const REFUSAL_STATUS = {
  profile_not_allowed: 403,
  unknown_preset: 422,
  upload_not_found: 422,
  idempotency_key_reused: 422,
  no_items: 422,
  too_many_outstanding: 429,
  output_busy: 503,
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
