import type { Reason, ReasonCode } from "@penstock/contracts";

/** What a later fetch of the same URL sends to ask whether it has changed. Opaque text: store it as it is. */
export interface Validators {
  etag: string | null;
  lastModified: string | null;
}

export type Fetched =
  | { status: "fetched"; bytes: Buffer; validators: Validators }
  | { status: "unchanged" }
  | { status: "rejected"; reason: Reason }
  | { status: "retry"; reason: Reason }
  | { status: "throttled"; reason: Reason; retryAfterMs: number | undefined };

export function rejected(code: ReasonCode, message: string): Fetched {
  return { status: "rejected", reason: { code, message } };
}

export function retry(code: ReasonCode, message: string): Fetched {
  return { status: "retry", reason: { code, message } };
}
