import { hash } from "node:crypto";
import type { RequestIdentity } from "@penstock/engine";
import type { Request } from "express";
import { ApiError } from "./http/problems.ts";

export const MAX_IDEMPOTENCY_KEY_LENGTH = 255;

/** Two requests are the same exactly if all that they `asked` for is. */
export const hashOf = (...asked: unknown[]): string => hash("sha256", JSON.stringify(asked));

export function identityOf(
  request: Request,
  requestHash: string,
  { resume }: { resume: boolean },
): RequestIdentity {
  const idempotencyKey = request.get("idempotency-key") || undefined;
  if (idempotencyKey && idempotencyKey.length > MAX_IDEMPOTENCY_KEY_LENGTH) {
    const detail = `An Idempotency-Key has at most ${MAX_IDEMPOTENCY_KEY_LENGTH} characters.`;
    throw new ApiError(400, "invalid_request", detail);
  }
  return { hash: requestHash, idempotencyKey, resume };
}
