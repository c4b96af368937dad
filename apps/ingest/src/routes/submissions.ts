import {
  Batch,
  BatchOptions,
  DRAFTS_MEDIA_TYPE,
  FocalPoint,
  ImportQuery,
  kindOf,
  Preview,
  PreviewQuery,
  ReadOptions,
  UploadId,
} from "@penstock/contracts";
import { submit } from "@penstock/engine";
import { previewFile, readDrafts, readInput, readRequest } from "@penstock/intake";
import * as z from "zod";
import { charsetOf, withBody, withFile } from "../http/admitted-bodies.ts";
import { granted, refuseIgnored } from "../http/problems.ts";
import { type Route, route } from "../http/route.ts";
import { hashOf, identityOf } from "../request-identity.ts";

/** A preview reads the whole file, and no cap on outstanding items holds it back as it does an import. */
const MAX_PREVIEW_BYTES = 25 * 1024 * 1024;

const Image = z.strictObject({ ref: z.string(), focalPoint: FocalPoint.optional() });
const UsableItem = z.union([
  Image.extend({ url: z.string() }),
  Image.extend({ upload: UploadId }),
  z.strictObject({ ref: z.string(), text: z.string() }),
]);

/** Drafts have been read from their file already, and keep only its name. */
const ONLY_FOR_FILES = Object.keys(ReadOptions.shape).filter((name) => name !== "filename");

export const submissionRoutes: Route[] = [
  route({
    method: "post",
    path: "/v1/batches",
    summary: "Submit items",
    access: "tenant",
    describedBody: BatchOptions.extend({ items: z.array(UsableItem) }).strict(),
    idempotent: true,
    status: 202,
    problems: [403, 422, 429],
    answer: Batch,
    handle(ingest, exchange) {
      const { limits } = ingest;
      const { tenant, request } = exchange;
      const charset = charsetOf(request);
      return withBody(ingest, exchange, { what: "request", limit: limits.requestBytes }, async (bytes) => {
        const { options, hash, pages } = granted(await readRequest(tenant.id, { bytes, charset, limits }));
        const identity = identityOf(request, hash, { resume: false });
        const input = { pages: ingest.admission.paced(pages), skippedRows: 0 };
        return granted(await submit(ingest, { tenant, options, identity, input }));
      });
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
    handle(ingest, exchange) {
      const { limits } = ingest;
      const { tenant, query, request } = exchange;
      const { resume, ...options } = query;
      const read = request.is(DRAFTS_MEDIA_TYPE) ? readDrafts : readInput;
      if (read === readDrafts)
        refuseIgnored(request.query, ONLY_FOR_FILES, "this is for reading a file, not drafts");
      return withFile(ingest, exchange, limits.fileBytes, async (path, bodyHash) => {
        const identity = identityOf(request, hashOf(options, bodyHash), { resume });
        const input = read(path, { ...options, limits, tenantId: tenant.id });
        input.pages = ingest.admission.paced(input.pages);
        return granted(await submit(ingest, { tenant, options, identity, input }));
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
    handle(ingest, exchange) {
      const { limits } = ingest;
      const { tenant, query } = exchange;
      return withFile(ingest, exchange, Math.min(limits.fileBytes, MAX_PREVIEW_BYTES), (path) =>
        previewFile(
          path,
          { ...query, kind: kindOf(query), tenantId: tenant.id, redact: tenant.settings.redact },
          limits,
        ),
      );
    },
  }),
];
