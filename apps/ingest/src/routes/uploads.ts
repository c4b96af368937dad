import { UploadId } from "@penstock/contracts";
import { hasUpload, saveUpload } from "@penstock/thumbnails";
import * as z from "zod";
import { withBody } from "../http/admitted-bodies.ts";
import { ApiError, found, granted } from "../http/problems.ts";
import { type Route, route } from "../http/route.ts";

const Upload = z.object({ id: UploadId });

export const uploadRoutes: Route[] = [
  route({
    method: "post",
    path: "/v1/uploads",
    summary: "Upload an image, sent as the body",
    access: "tenant",
    rawBody: ["application/octet-stream"],
    status: 201,
    problems: [422],
    answer: Upload,
    handle: (ingest, exchange) =>
      withBody(ingest, exchange, { what: "image", limit: ingest.limits.imageBytes }, async (data) => {
        if (data.length === 0)
          throw new ApiError(422, "empty_upload", "The body is empty. Send the image's bytes.");
        return { id: granted(await saveUpload(ingest, exchange.tenant, data)) };
      }),
  }),
  route({
    method: "head",
    path: "/v1/uploads/:id",
    summary: "Ask whether an image has been uploaded",
    access: "tenant",
    params: Upload,
    async handle(ingest, { tenant, params }) {
      found(await hasUpload(ingest, tenant, params.id), "upload");
    },
  }),
];
