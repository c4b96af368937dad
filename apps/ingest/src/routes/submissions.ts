import { Batch, BatchRequest, DRAFTS_MEDIA_TYPE, type Draft, ImportQuery } from "@penstock/contracts";
import { draftsFromRequest, readDrafts, readInput } from "@penstock/intake";
import type { Request } from "express";
import { withSpooledFile } from "../http/bodies.ts";
import { ApiError } from "../http/problems.ts";
import { type Route, route } from "../http/route.ts";
import { sha256 } from "../new-items.ts";
import { submit } from "../submit.ts";

const MAX_KEY_LENGTH = 255;
const PAGE = 1000;

export function idempotencyKeyOf(request: Request): string | undefined {
  const key = request.get("idempotency-key") || undefined;
  if (key && key.length > MAX_KEY_LENGTH) {
    throw new ApiError(
      400,
      "invalid_request",
      `An Idempotency-Key has at most ${MAX_KEY_LENGTH} characters.`,
    );
  }
  return key;
}

function* inPages(drafts: Draft[]): Generator<Draft[]> {
  for (let start = 0; start < drafts.length; start += PAGE) yield drafts.slice(start, start + PAGE);
}

export const submissionRoutes: Route[] = [
  route({
    method: "post",
    path: "/v1/batches",
    summary: "Submit items",
    access: "tenant",
    body: BatchRequest,
    maxBodyBytes: ({ limits }) => limits.requestBytes,
    status: 202,
    answer: Batch,
    async handle(ingest, { tenant, body: { items, ...options }, request }) {
      const { limits } = ingest;
      if (items.length > limits.requestItems) {
        throw new ApiError(
          413,
          "too_many_items",
          `A request holds at most ${limits.requestItems} items. Send more as a file, to /v1/imports.`,
        );
      }
      const drafts = draftsFromRequest(items, { kind: options.kind, limits });
      return submit(ingest, {
        tenant,
        options,
        identity: {
          hash: sha256(JSON.stringify([options, drafts])),
          idempotencyKey: idempotencyKeyOf(request),
          resume: false,
        },
        input: { pages: inPages(drafts), skippedRows: 0 },
      });
    },
  }),
  route({
    method: "post",
    path: "/v1/imports",
    summary: "Submit a catalogue or a ticket export, sent as the body",
    access: "tenant",
    query: ImportQuery,
    status: 202,
    answer: Batch,
    handle(ingest, { tenant, query: { resume, ...options }, request }) {
      const { limits } = ingest;
      const idempotencyKey = idempotencyKeyOf(request);
      const read = request.is(DRAFTS_MEDIA_TYPE) ? readDrafts : readInput;
      return withSpooledFile(request, limits.fileBytes, (path, bodyHash) =>
        submit(ingest, {
          tenant,
          options,
          identity: { hash: sha256(JSON.stringify([options, bodyHash])), idempotencyKey, resume },
          input: read(path, { ...options, limits }),
        }),
      );
    },
  }),
];
