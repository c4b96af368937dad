import { hash } from "node:crypto";
import type { Request } from "express";
import { ApiError } from "./http/problems.ts";

export const MAX_IDEMPOTENCY_KEY_LENGTH = 255;

export function idempotencyKeyOf(request: Request): string | undefined {
  const key = request.get("idempotency-key") || undefined;
  if (key && key.length > MAX_IDEMPOTENCY_KEY_LENGTH) {
    throw new ApiError(
      400,
      "invalid_request",
      `An Idempotency-Key has at most ${MAX_IDEMPOTENCY_KEY_LENGTH} characters.`,
    );
  }
  return key;
}

/** The same for two requests exactly if they ask for the same batch. */
export function requestHash(...asked: unknown[]): string {
  return hash("sha256", JSON.stringify(asked));
}
