import { createHash } from "node:crypto";
import { describeBytes } from "@penstock/contracts";
import { withUnlinkedFile } from "@penstock/intake";
import express, { type Request, type RequestHandler, type Response } from "express";
import { ApiError } from "./problems.ts";

const ANY_TYPE = (): boolean => true;

function tooLarge(what: string, limit: number): ApiError {
  return new ApiError(413, `${what}_too_large`, `The ${what} is over the limit of ${describeBytes(limit)}.`);
}

/** Refuses before a byte is read. Node then discards the rest, so the caller can finish sending and read the answer. */
function checkDeclaredSize(request: Request, what: string, limit: number): void {
  if (Number(request.get("content-length")) > limit) throw tooLarge(what, limit);
}

function parse(parser: RequestHandler, response: Response, what: string, limit: number): Promise<unknown> {
  const request = response.req;
  checkDeclaredSize(request, what, limit);
  return new Promise((resolve, reject) => {
    parser(request, response, (error?: unknown) => {
      if (!error) return resolve(request.body);
      // The parser's own message would quote the body.
      const { status = 400 } = error as { status?: number };
      const cause =
        error instanceof SyntaxError ? "is not a valid JSON object" : "cannot be read in its encoding";
      reject(
        status === 413 ? tooLarge(what, limit) : new ApiError(status, "invalid_body", `The body ${cause}.`),
      );
    });
  });
}

/** No body is an empty object. */
export async function readJson(response: Response, limit: number): Promise<unknown> {
  return (await parse(express.json({ limit, type: ANY_TYPE }), response, "request", limit)) ?? {};
}

export async function readImage(response: Response, limit: number): Promise<Buffer> {
  const body = await parse(express.raw({ limit, type: ANY_TYPE }), response, "image", limit);
  return Buffer.isBuffer(body) ? body : Buffer.alloc(0);
}

/** Streams the body to a file, and hands that to `use` with its SHA-256. Nothing is recorded of a body that breaks off. */
export async function withSpooledFile<T>(
  request: Request,
  limit: number,
  use: (path: string, sha256: string) => Promise<T>,
): Promise<T> {
  checkDeclaredSize(request, "file", limit);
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
