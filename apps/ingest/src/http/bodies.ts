import { createHash } from "node:crypto";
import { describeBytes } from "@penstock/contracts";
import { withUnlinkedFile } from "@penstock/intake";
import type { Request } from "express";
import { ApiError } from "./problems.ts";

export function tooLarge(what: string, limit: number): ApiError {
  return new ApiError(413, `${what}_too_large`, `The ${what} is over the limit of ${describeBytes(limit)}.`);
}

/** Refuses before a byte is read. Node then discards the rest, so the caller can finish sending and read the answer. */
export function checkDeclaredSize(request: Request, what: string, limit: number): void {
  if (Number(request.get("content-length")) > limit) throw tooLarge(what, limit);
}

/** Streams the body to a file, and hands that to `use` with its SHA-256. Nothing is recorded of a body that breaks off. */
export async function withSpooledFile<T>(
  request: Request,
  limit: number,
  use: (path: string, sha256: string) => Promise<T>,
): Promise<T> {
  const hash = createHash("sha256");
  let size = 0;
  async function* measured(): AsyncGenerator<Buffer> {
    // Destroying the request would take the socket that the refusal goes out on.
    for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
      size += chunk.length;
      if (size > limit) throw tooLarge("file", limit);
      hash.update(chunk);
      yield chunk;
    }
  }
  try {
    return await withUnlinkedFile(measured(), (path) => use(path, hash.digest("hex")));
  } finally {
    request.resume();
  }
}
