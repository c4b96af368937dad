import { STATUS_CODES } from "node:http";
import * as contracts from "@penstock/contracts";
import * as z from "zod";
import {
  createDocument,
  createSchema,
  type ZodOpenApiContentObject,
  type ZodOpenApiOperationObject,
  type ZodOpenApiOverride,
  type ZodOpenApiPathsObject,
  type ZodOpenApiResponseObject,
} from "zod-openapi";
import manifest from "../../../../package.json" with { type: "json" };
import { MAX_IDEMPOTENCY_KEY_LENGTH } from "../request-identity.ts";
import { headersOfProblem } from "./problems.ts";
import type { Route } from "./route.ts";

/** A request may leave out the fields of these that have defaults, so each gets a second component, NAMEInput. */
const IN_REQUESTS = /^(Budget|FocalPoint|QueueLimits|ReconcileOptions|Retention|Variant|Watermark|Webhook)$/;

// Generated clients name their types after the components, which are named after the contracts' exports.
for (const [name, schema] of Object.entries(contracts)) {
  if (!(schema instanceof z.ZodEnum || schema instanceof z.ZodObject)) continue;
  const outputId = IN_REQUESTS.test(name) ? name : undefined;
  z.globalRegistry.add(schema, { id: outputId ? `${name}Input` : name, outputId });
}

const TENANT = contracts.TenantId.optional().meta({
  param: {
    id: "Tenant",
    name: contracts.TENANT_HEADER,
    in: "header",
    description: "The tenant that the admin key acts for. A tenant's key needs none.",
  },
});
const IDEMPOTENCY_KEY = z
  .string()
  .max(MAX_IDEMPOTENCY_KEY_LENGTH)
  .optional()
  .meta({
    param: {
      id: "IdempotencyKey",
      name: "Idempotency-Key",
      in: "header",
      description: "The same request under the same key gives the same batch.",
    },
  });

const adjustSchema: ZodOpenApiOverride = ({ zodSchema, jsonSchema, io }) => {
  if (jsonSchema.format) delete jsonSchema.pattern;
  if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
  if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
  // A flag in a query is parsed from text, but a generated client should take a boolean for it.
  if (zodSchema instanceof z.ZodDefault && typeof zodSchema.def.defaultValue === "boolean")
    Object.assign(jsonSchema, { type: "boolean", default: zodSchema.def.defaultValue });
  if (io === "output" && jsonSchema.properties) {
    delete jsonSchema.additionalProperties;
    // This also keeps NAME apart from NAMEInput, which the library would merge wherever they are equal.
    jsonSchema.description = "Later releases may add fields.";
  }
};

const reasonPhrase = (status: number): string => STATUS_CODES[status] ?? "";
const capitalized = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);
const takesTenant = ({ access }: Route): boolean => access !== "public" && access !== "admin";
const textFields = (names: string[]): z.ZodObject =>
  z.object(Object.fromEntries(names.map((name) => [name, z.string()])));

/** The statuses of the problems that any route of this shape can give, and of those that the route names. */
function problemStatuses(route: Route): number[] {
  const { access, params, query, body, describedBody, rawBody, problems = [] } = route;
  const applies = {
    400: params || query || access !== "public",
    401: access !== "public",
    403: access === "admin",
    404: params || takesTenant(route),
    413: body || describedBody || rawBody,
    503: access !== "public",
  };
  return [...Object.entries(applies).flatMap(([status, so]) => (so ? Number(status) : [])), ...problems];
}

/** One object for each status, which the library then makes a shared component of. */
const problemResponses = new Map<number, ZodOpenApiResponseObject>();

function problemResponse(status: number): ZodOpenApiResponseObject {
  const headers = Object.keys(headersOfProblem(status));
  const response = problemResponses.get(status) ?? {
    id: reasonPhrase(status).replaceAll(" ", ""),
    description: reasonPhrase(status),
    ...(headers.length > 0 && { headers: textFields(headers) }),
    content: { "application/problem+json": { schema: contracts.Problem } },
  };
  problemResponses.set(status, response);
  return response;
}

function contentOf(json: z.ZodType | undefined, raw: string[] = []): ZodOpenApiContentObject | undefined {
  if (!json && raw.length === 0) return undefined;
  return {
    ...(json && { "application/json": { schema: json } }),
    ...Object.fromEntries(raw.map((type) => [type, { schema: { type: "string", contentMediaType: type } }])),
  };
}

function toOperation(route: Route): ZodOpenApiOperationObject {
  const { method, summary, access, query, body, status = 200, otherStatuses = [] } = route;
  const words = route.path.replace("/v1/", "/").replaceAll(":", "by/").match(/\w+/g) ?? ["console"];
  const content = contentOf(route.describedBody ?? body, route.rawBody);
  // Express gives a wildcard as a list of segments, but a client sends one string.
  const wildcard = /\*(\w+)/.exec(route.path)?.[1];
  const path = wildcard ? z.object({ [wildcard]: z.string().describe("May hold slashes.") }) : route.params;
  return {
    operationId: method + words.map(capitalized).join(""),
    summary,
    tags: [words[0]],
    security:
      access === "public" ? [] : [...(takesTenant(route) ? [{ tenantKey: [] }] : []), { adminKey: [] }],
    requestParams: {
      ...(path instanceof z.ZodObject && { path }),
      ...(query instanceof z.ZodObject && { query }),
    },
    parameters: [...(takesTenant(route) ? [TENANT] : []), ...(route.idempotent ? [IDEMPOTENCY_KEY] : [])],
    requestBody: content && { required: !body?.safeParse({}).success, content },
    responses: {
      [status]: { description: reasonPhrase(status), content: contentOf(route.answer, route.rawAnswer) },
      ...Object.fromEntries(otherStatuses.map((other) => [other, { description: reasonPhrase(other) }])),
      ...Object.fromEntries(problemStatuses(route).map((each) => [each, problemResponse(each)])),
      default: problemResponse(500),
    },
  };
}

// Penstock writes this body, so it is described as output. The library takes any request's body for input.
const event = createSchema(contracts.WebhookEvent, { io: "output", opts: { override: adjustSchema } });

const BATCH_STOPPED: ZodOpenApiOperationObject = {
  operationId: "batchStopped",
  summary: "A batch has ended, or only blocked items remain",
  description: "Signed as Standard Webhooks specifies, with the tenant's `webhook.secret`.",
  security: [],
  requestParams: { header: textFields(["webhook-id", "webhook-timestamp", "webhook-signature"]) },
  requestBody: { required: true, content: { "application/json": { schema: event.schema } } },
  responses: {
    "2XX": { description: "Delivered" },
    410: { description: "Not wanted, and not sent again" },
    default: { description: "Sent again later" },
  },
};

/** The OpenAPI 3.1 document for these routes. */
export function describeApi(routes: Route[]): object {
  const paths: ZodOpenApiPathsObject = {};
  for (const route of routes) {
    const template = route.path.replace(/[:*](\w+)/g, "{$1}");
    paths[template] = { ...paths[template], [route.method]: toOperation(route) };
  }
  return createDocument(
    {
      openapi: "3.1.0",
      info: {
        title: "Penstock",
        version: manifest.version,
        description: `${manifest.description}.`,
        license: { name: "MIT", identifier: "MIT" },
      },
      // Relative to this document, so it is right behind a proxy too.
      servers: [{ url: "." }],
      paths,
      webhooks: { batchStopped: { post: BATCH_STOPPED } },
      components: {
        schemas: event.components,
        securitySchemes: {
          tenantKey: { type: "http", scheme: "bearer", description: "A tenant's key." },
          adminKey: { type: "http", scheme: "bearer", description: "PENSTOCK_ADMIN_KEY." },
        },
      },
    },
    { override: adjustSchema },
  );
}
