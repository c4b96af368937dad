import {
  Batch,
  BatchRequest,
  DRAFTS_MEDIA_TYPE,
  type Draft,
  FocalPoint,
  ImportQuery,
  Preview,
  PreviewQuery,
  UploadId,
} from "@penstock/contracts";
import { submit } from "@penstock/engine";
import { draftsFromRequest, previewFile, readDrafts, readInput } from "@penstock/intake";
import * as z from "zod";
import { withSpooledFile } from "../http/bodies.ts";
import { ApiError, granted } from "../http/problems.ts";
import { type Route, route } from "../http/route.ts";
import { identityOf } from "../request-identity.ts";

const PAGE = 1000;

/** A preview reads the whole file, and no cap on outstanding items holds it back as it does an import. */
const MAX_PREVIEW_BYTES = 25 * 1024 * 1024;

const Image = z.object({ ref: z.string(), focalPoint: FocalPoint.optional() });
const UsableItem = z.union([
  Image.extend({ url: z.string() }),
  Image.extend({ upload: UploadId }),
  z.object({ ref: z.string(), text: z.string() }),
]);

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
    describedBody: BatchRequest.extend({ items: z.array(UsableItem) }),
    maxBodyBytes: ({ limits }) => limits.requestBytes,
    idempotent: true,
    status: 202,
    problems: [403, 422, 429],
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
      const identity = identityOf(request, [options, drafts], { resume: false });
      const input = { pages: inPages(drafts), skippedRows: 0 };
      return granted(await submit(ingest, { tenant, options, identity, input }));
    },
  }),
  route({
    method: "post",
    path: "/v1/imports",
    summary: "Submit a catalogue or a ticket export, sent as the body",
    access: "tenant",
    query: ImportQuery,
    rawBody: ["application/octet-stream", DRAFTS_MEDIA_TYPE],
    idempotent: true,
    status: 202,
    problems: [403, 422, 429],
    answer: Batch,
    handle(ingest, { tenant, query: { resume, ...options }, request }) {
      const { limits } = ingest;
      const read = request.is(DRAFTS_MEDIA_TYPE) ? readDrafts : readInput;
      return withSpooledFile(request, limits.fileBytes, async (path, bodyHash) => {
        const identity = identityOf(request, [options, bodyHash], { resume });
        return granted(
          await submit(ingest, { tenant, options, identity, input: read(path, { ...options, limits }) }),
        );
      });
    },
  }),
  route({
    method: "post",
    path: "/v1/imports/preview",
    summary: "Show how a file, sent as the body, would be read, and record nothing",
    access: "tenant",
    query: PreviewQuery,
    rawBody: ["application/octet-stream"],
    problems: [422],
    answer: Preview,
    handle: ({ limits }, { tenant, query, request }) =>
      withSpooledFile(request, Math.min(limits.fileBytes, MAX_PREVIEW_BYTES), (path) =>
        previewFile(path, { ...query, redact: tenant.settings.redact }, limits),
      ),
  }),
];
