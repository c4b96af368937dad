import { finished, type Transform } from "node:stream";
import { createBrotliDecompress, createGunzip, createInflate } from "node:zlib";
import { isJsonCharset, parseJsonBody, type Sender } from "@penstock/intake";
import type { Request } from "express";
import type { Ingest } from "../ingest.ts";
import type { Caller } from "./auth.ts";
import { checkDeclaredSize, tooLarge, withSpooledFile } from "./bodies.ts";
import { ApiError, granted } from "./problems.ts";

// Every route gets its body from here, so that none escapes admission.

const SMALL_JSON_BYTES = 1024 * 1024;

const UNPACKERS = new Map<string, () => Transform>([
  ["gzip", createGunzip],
  ["deflate", createInflate],
  ["br", createBrotliDecompress],
]);

type Asker = Caller & { request: Request };

/** The admin key alone counts as one more tenant. */
const senderOf = ({ tenant, request }: Asker): Sender => ({ tenantId: tenant?.id ?? "", request });

const unreadable = (status: number): ApiError =>
  new ApiError(status, "invalid_body", "The body cannot be read in its encoding.");

/** Never destroys the request, which would take the socket that a refusal goes out on. */
function unpacked(request: Request): AsyncIterable<Buffer> {
  const encoding = request.get("content-encoding")?.toLowerCase() || "identity";
  if (encoding === "identity") return request.iterator({ destroyOnReturn: false });
  const unpacker = UNPACKERS.get(encoding)?.();
  if (!unpacker) throw unreadable(415);
  finished(request, (error) => error && unpacker.destroy(error));
  return request.pipe(unpacker);
}

async function* chunksOf(request: Request, what: string, limit: number): AsyncGenerator<Buffer> {
  let size = 0;
  try {
    for await (const chunk of unpacked(request)) {
      size += chunk.length;
      if (size > limit) throw tooLarge(what, limit);
      yield chunk;
    }
  } catch (error) {
    throw error instanceof ApiError ? error : unreadable(400);
  } finally {
    request.unpipe().resume();
  }
}

export function charsetOf(request: Request): string {
  const charset = /;\s*charset="?([^";\s]+)/i.exec(request.get("content-type") ?? "")?.[1] ?? "utf-8";
  if (!isJsonCharset(charset)) throw unreadable(415);
  return charset;
}

/** Hands `use` the whole body, unpacked. It counts against the budget of memory until `use` ends. */
export async function withBody<T>(
  { admission }: Ingest,
  asker: Asker,
  { what, limit }: { what: "request" | "image"; limit: number },
  use: (bytes: Buffer) => Promise<T>,
): Promise<T> {
  const sender = senderOf(asker);
  checkDeclaredSize(asker.request, what, limit);
  const hold = async (): Promise<T> =>
    granted(await admission.holding(sender, chunksOf(asker.request, what, limit), use));
  return granted(await admission.arriving(sender, hold));
}

/** Hands `use` the body as a file, with its SHA-256, once there is room to read it. */
export async function withFile<T>(
  { admission }: Ingest,
  asker: Asker,
  limit: number,
  use: (path: string, sha256: string) => Promise<T>,
): Promise<T> {
  const sender = senderOf(asker);
  checkDeclaredSize(asker.request, "file", limit);
  const read = async (path: string, sha256: string): Promise<T> =>
    granted(await admission.reading(sender, path, () => use(path, sha256)));
  return granted(await admission.arriving(sender, () => withSpooledFile(asker.request, limit, read)));
}

/** No body is an empty object. */
export async function readJson(ingest: Ingest, asker: Asker): Promise<object> {
  const { request } = asker;
  if (!request.get("transfer-encoding") && !Number(request.get("content-length"))) return {};
  const charset = charsetOf(request);
  return withBody(ingest, asker, { what: "request", limit: SMALL_JSON_BYTES }, async (bytes) =>
    granted(parseJsonBody({ bytes, charset })),
  );
}
