import { Batch, type Draft, Name, NamedPreset, PageQuery, Preset } from "@penstock/contracts";
import {
  eachPage,
  findPreset,
  listCurrentSources,
  listPresets,
  putPreset,
  type Queryable,
} from "@penstock/db";
import * as z from "zod";
import { ApiError, found } from "../http/problems.ts";
import { pageOf, type Route, route } from "../http/route.ts";
import { findMissingUploads } from "../new-items.ts";
import { idempotencyKeyOf, requestHash } from "../request-identity.ts";
import { submit } from "../submit.ts";

const ByName = z.object({ name: Name });

async function* currentDrafts(db: Queryable, tenantId: string): AsyncGenerator<Draft[]> {
  let row = 0;
  for await (const sources of eachPage((cursor) =>
    listCurrentSources(db, tenantId, { cursor, limit: 1000 }),
  )) {
    yield sources.map(({ ref, position, input }) => ({ ref, position, row: ++row, ...input }));
  }
}

export const presetRoutes: Route[] = [
  route({
    method: "get",
    path: "/v1/presets",
    summary: "List presets",
    access: "tenant",
    query: PageQuery,
    answer: pageOf(NamedPreset),
    handle: ({ db }, { tenant, query }) => listPresets(db, tenant.id, query),
  }),
  route({
    method: "get",
    path: "/v1/presets/:name",
    summary: "Read a preset",
    access: "tenant",
    params: ByName,
    answer: NamedPreset,
    handle: async ({ db }, { tenant, params }) =>
      found(await findPreset(db, tenant.id, params.name), "preset"),
  }),
  route({
    method: "put",
    path: "/v1/presets/:name",
    summary: "Create or replace a preset",
    access: "tenant",
    // Checked below, so that a bad name is told what is wrong with it.
    params: z.object({ name: z.string() }),
    body: Preset,
    problems: [422],
    answer: NamedPreset,
    async handle({ db }, { tenant, params, body }) {
      const preset = { ...ByName.parse(params), variants: body.variants };
      const watermarks = Object.values(preset.variants).flatMap((variant) => variant.watermark?.upload ?? []);
      const [missing] = await findMissingUploads(db, tenant, watermarks);
      if (missing)
        throw new ApiError(422, "upload_not_found", `The watermark ${missing} has not been uploaded.`);
      await putPreset(db, tenant.id, preset);
      return preset;
    },
  }),
  route({
    method: "post",
    path: "/v1/presets/:name/regenerate",
    summary: "Render the tenant's current images with this preset",
    access: "tenant",
    params: ByName,
    idempotent: true,
    status: 202,
    problems: [422, 429],
    answer: Batch,
    async handle(ingest, { tenant, params, request }) {
      const preset = found(await findPreset(ingest.db, tenant.id, params.name), "preset");
      return submit(ingest, {
        tenant,
        options: { kind: "thumbnail", preset: preset.name },
        identity: {
          hash: requestHash("regenerate", preset),
          idempotencyKey: idempotencyKeyOf(request),
          resume: true,
        },
        input: { pages: currentDrafts(ingest.db, tenant.id), skippedRows: 0 },
      });
    },
  }),
];
