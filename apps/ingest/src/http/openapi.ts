import { STATUS_CODES } from "node:http";
import { Problem, TENANT_HEADER, TenantId, WebhookEvent } from "@penstock/contracts";
import manifest from "../../../../package.json" with { type: "json" };
import { MAX_IDEMPOTENCY_KEY_LENGTH } from "../request-identity.ts";
import { createSchemaWriter, type SchemaWriter } from "./json-schemas.ts";
import { problemName, problemStatuses, templateOf, toOperation } from "./operations.ts";
import { headersOfProblem } from "./problems.ts";
import type { Route } from "./route.ts";

const TEXT = { type: "string" };

function problemResponse(status: number, schemas: SchemaWriter): object {
  const headers = Object.keys(headersOfProblem(status)).map((name) => [
    name,
    { required: true, schema: TEXT },
  ]);
  return {
    description: STATUS_CODES[status],
    headers: headers.length > 0 ? Object.fromEntries(headers) : undefined,
    content: { "application/problem+json": { schema: schemas.write(Problem, "output") } },
  };
}

function webhookOperation(schemas: SchemaWriter): object {
  return {
    operationId: "batchStopped",
    summary: "A batch has ended, or only blocked items remain",
    description: "Signed as Standard Webhooks specifies, with the tenant's `webhook.secret`.",
    security: [],
    parameters: ["id", "timestamp", "signature"].map((name) => ({
      name: `webhook-${name}`,
      in: "header",
      required: true,
      schema: TEXT,
    })),
    requestBody: {
      required: true,
      content: { "application/json": { schema: schemas.write(WebhookEvent, "output") } },
    },
    responses: {
      "2XX": { description: "Delivered" },
      410: { description: "Not wanted, and not sent again" },
      default: { description: "Sent again later" },
    },
  };
}

/** The OpenAPI 3.1 document for these routes. */
export function describeApi(routes: Route[]): object {
  const schemas = createSchemaWriter();
  const paths: Record<string, object> = {};
  for (const route of routes)
    paths[templateOf(route)] = { ...paths[templateOf(route)], [route.method]: toOperation(route, schemas) };
  const statuses = [...new Set([...routes.flatMap(problemStatuses), 500])].sort();

  return {
    openapi: "3.1.0",
    info: {
      title: "Penstock",
      version: manifest.version,
      description:
        "Responsive thumbnails for catalogues and summaries for tickets, for many tenants at once.",
      license: { name: "MIT", identifier: "MIT" },
    },
    // Relative to this document, so it is right behind a proxy too.
    servers: [{ url: "." }],
    paths,
    webhooks: { batchStopped: { post: webhookOperation(schemas) } },
    components: {
      securitySchemes: {
        tenantKey: { type: "http", scheme: "bearer", description: "A tenant's key." },
        adminKey: { type: "http", scheme: "bearer", description: "PENSTOCK_ADMIN_KEY." },
      },
      parameters: {
        Tenant: {
          name: TENANT_HEADER,
          in: "header",
          description: "The tenant that the admin key acts for. A tenant's key needs none.",
          schema: schemas.write(TenantId, "input"),
        },
        IdempotencyKey: {
          name: "Idempotency-Key",
          in: "header",
          description: "The same request under the same key gives the same batch.",
          schema: { ...TEXT, maxLength: MAX_IDEMPOTENCY_KEY_LENGTH },
        },
      },
      responses: Object.fromEntries(
        statuses.map((status) => [problemName(status), problemResponse(status, schemas)]),
      ),
      schemas: schemas.components,
    },
  };
}
