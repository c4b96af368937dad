import { hash } from "node:crypto";
import { UploadId } from "@penstock/contracts";
import { commitObjects, findInstallation, keyOfUpload, recordObjects, restoreObjects } from "@penstock/db";
import { claimStore } from "@penstock/storage";
import * as z from "zod";
import { readImage } from "../http/bodies.ts";
import { ApiError, found } from "../http/problems.ts";
import { type Route, route } from "../http/route.ts";
import { findMissingUploads } from "../new-items.ts";

const Upload = z.object({ id: UploadId });

const beingDeleted = (): ApiError =>
  new ApiError(503, "output_busy", "An earlier copy of this upload is being deleted. Try again.");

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
    async handle({ db, store, limits }, { tenant, response }) {
      const data = await readImage(response, limits.imageBytes);
      if (data.length === 0)
        throw new ApiError(422, "empty_upload", "The body is empty. Send the image's bytes.");
      const id = hash("sha256", data);
      const key = keyOfUpload(tenant.id, tenant.secret, id);
      const object = { key, bytes: data.length, checksum: id };

      await claimStore(store, () => findInstallation(db));
      const [recorded] = await recordObjects(db, [object]);
      if (recorded === "busy") throw beingDeleted();
      // Written even if it is stored already: sending it again is how a damaged original is mended.
      await store.put([
        { key, data, contentType: "application/octet-stream", cacheControl: "private, no-store" },
      ]);
      const committed =
        (await commitObjects(db, [key])).has(key) || (await restoreObjects(db, [object])).has(key);
      if (!committed) throw beingDeleted();
      return { id };
    },
  }),
  route({
    method: "head",
    path: "/v1/uploads/:id",
    summary: "Ask whether an image has been uploaded",
    access: "tenant",
    params: Upload,
    async handle({ db, store }, { tenant, params: { id } }) {
      const missing = await findMissingUploads(db, tenant, [id]);
      found(missing.size === 0 && (await store.size(keyOfUpload(tenant.id, tenant.secret, id))), "upload");
    },
  }),
];
