import { Batch, Name, NamedPreset, PageQuery, PresetInput } from "@penstock/contracts";
import { submit } from "@penstock/engine";
import { currentDrafts, findPreset, listPresets, savePreset } from "@penstock/thumbnails";
import * as z from "zod";
import { found, granted } from "../http/problems.ts";
import { pageOf, type Route, route } from "../http/route.ts";
import { hashOf, identityOf } from "../request-identity.ts";

const ByName = z.object({ name: Name });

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
    body: PresetInput,
    problems: [422],
    answer: NamedPreset,
    handle: async ({ db }, { tenant, params, body }) =>
      granted(await savePreset(db, tenant, { ...ByName.parse(params), variants: body.variants })),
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
      const options = { kind: "thumbnail", preset: preset.name } as const;
      const identity = identityOf(request, hashOf("regenerate", preset), { resume: true });
      const input = { pages: currentDrafts(ingest.db, tenant.id), skippedRows: 0 };
      return granted(await submit(ingest, { tenant, options, identity, input }));
    },
  }),
];
