import { STATUS_CODES } from "node:http";
import * as z from "zod";
import type { Access } from "./auth.ts";
import type { SchemaWriter } from "./json-schemas.ts";
import type { Route } from "./route.ts";

const EITHER_KEY = [{ tenantKey: [] }, { adminKey: [] }];
const SECURITY: Record<Access, object[]> = {
  public: [],
  key: EITHER_KEY,
  tenant: EITHER_KEY,
  billing: EITHER_KEY,
  admin: [{ adminKey: [] }],
};

const reference = (section: string, name: string): object => ({ $ref: `#/components/${section}/${name}` });
const capitalized = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);
const reasonPhrase = (status: number): string => STATUS_CODES[status] ?? "";
const takesTenant = ({ access }: Route): boolean => SECURITY[access] === EITHER_KEY;

export const problemName = (status: number): string => reasonPhrase(status).replaceAll(" ", "");

export function templateOf({ path }: Route): string {
  return path.replace(/[:*](\w+)/g, "{$1}");
}

/** Those that follow from the route's shape, and those that it names. */
export function problemStatuses(route: Route): number[] {
  const { access, params, query, body, rawBody, problems = [] } = route;
  const applies = {
    400: params || query || body || takesTenant(route),
    401: access !== "public",
    403: access === "admin",
    404: params || takesTenant(route),
    413: body || rawBody,
    503: access !== "public",
  };
  return [...Object.entries(applies).flatMap(([status, so]) => (so ? Number(status) : [])), ...problems];
}

function parametersOf(route: Route, schemas: SchemaWriter): object[] {
  const fields = (schema: unknown): [string, z.ZodType][] =>
    schema instanceof z.ZodObject ? Object.entries(schema.shape) : [];
  // By what they are parsed to: on the wire every parameter is a string.
  const inPath = fields(route.params).map(([name, field]) => ({
    name,
    in: "path",
    required: true,
    ...(route.path.includes(`*${name}`)
      ? { description: "May hold slashes.", schema: { type: "string" } }
      : { schema: schemas.write(field, "output") }),
  }));
  const inQuery = fields(route.query).map(([name, field]) => ({
    name,
    in: "query",
    required: !field.safeParse(undefined).success,
    schema: schemas.write(field, "output"),
  }));
  return [
    ...inPath,
    ...inQuery,
    ...(takesTenant(route) ? [reference("parameters", "Tenant")] : []),
    ...(route.idempotent ? [reference("parameters", "IdempotencyKey")] : []),
  ];
}

function contentOf(
  schemas: SchemaWriter,
  io: "input" | "output",
  json: z.ZodType | undefined,
  raw: string[] = [],
): object | undefined {
  if (!json && raw.length === 0) return undefined;
  return {
    ...(json && { "application/json": { schema: schemas.write(json, io) } }),
    ...Object.fromEntries(raw.map((type) => [type, { schema: { type: "string", contentMediaType: type } }])),
  };
}

/** A route as an OpenAPI operation. */
export function toOperation(route: Route, schemas: SchemaWriter): object {
  const { method, summary, body, status = 200, otherStatuses = [] } = route;
  const words = route.path.replace("/v1/", "/").replaceAll(":", "by/").match(/\w+/g) ?? ["console"];
  const content = contentOf(schemas, "input", route.describedBody ?? body, route.rawBody);
  return {
    operationId: method + words.map(capitalized).join(""),
    summary,
    tags: [words[0]],
    security: SECURITY[route.access],
    parameters: parametersOf(route, schemas),
    requestBody: content && { required: !body?.safeParse({}).success, content },
    responses: {
      [status]: {
        description: reasonPhrase(status),
        content: contentOf(schemas, "output", route.answer, route.rawAnswer),
      },
      ...Object.fromEntries(otherStatuses.map((other) => [other, { description: reasonPhrase(other) }])),
      ...Object.fromEntries(
        problemStatuses(route).map((each) => [each, reference("responses", problemName(each))]),
      ),
      default: reference("responses", problemName(500)),
    },
  };
}
