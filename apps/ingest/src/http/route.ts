import type { Request, Response } from "express";
import * as z from "zod";
import type { Ingest } from "../ingest.ts";
import type { Access, Caller } from "./auth.ts";

type Parsed<Schema> = Schema extends z.ZodType ? z.infer<Schema> : undefined;

export interface Exchange<A extends Access, Params, Query, Body> extends Caller<A> {
  params: Parsed<Params>;
  query: Parsed<Query>;
  body: Parsed<Body>;
  request: Request;
  response: Response;
}

type Schema = z.ZodType | undefined;

/** A route as data: its schemas check requests, type its handler and describe it in OpenAPI. */
export interface Route<
  A extends Access = Access,
  Params = Schema,
  Query = Schema,
  Body = Schema,
  Answer = Schema,
> {
  method: "get" | "head" | "post" | "put" | "patch" | "delete";
  /** In Express' syntax. A path whose parameters do not parse answers 404. */
  path: string;
  summary: string;
  access: A;
  params?: Params;
  query?: Query;
  /** Of a JSON body, which may be up to a megabyte. */
  body?: Body;
  /** The JSON to send, where the handler checks it: `body` lets more through, or the handler reads it itself. */
  describedBody?: z.ZodType;
  /** The media types of a body that the handler reads itself. */
  rawBody?: string[];
  /** It heeds `Idempotency-Key`. */
  idempotent?: boolean;
  status?: number;
  /** Of other answers that are not problems, and have no body. */
  otherStatuses?: number[];
  /** The statuses of problems that the handler raises, beyond those that any route of its shape can give. */
  problems?: number[];
  /** The media types of an answer that the handler writes itself. */
  rawAnswer?: string[];
  /** Of a JSON answer. A handler that writes the response itself returns undefined. */
  answer?: Answer;
  handle(ingest: Ingest, exchange: Exchange<A, Params, Query, Body>): Promise<Parsed<Answer> | undefined>;
}

export function route<
  A extends Access,
  Params extends Schema = undefined,
  Query extends Schema = undefined,
  Body extends Schema = undefined,
  Answer extends Schema = undefined,
>(definition: Route<A, Params, Query, Body, Answer>): Route {
  return definition as Route;
}

const NOTHING = z.object({});
const closed = (schema: z.ZodType = NOTHING): z.ZodType =>
  schema instanceof z.ZodObject ? schema.strict() : schema;

/**
 * Makes a route of the API refuse the parameters and fields that it does not name, even if it names none.
 * Outputs and the console are left open, since CDNs and mailers add parameters to their addresses.
 */
export function refusingUnknown(route: Route): Route {
  if (!route.path.startsWith("/v1/")) return route;
  const readsItsOwnBody = !route.body && (route.rawBody || route.describedBody);
  return { ...route, query: closed(route.query), body: readsItsOwnBody ? undefined : closed(route.body) };
}

export const ById = z.object({ id: z.uuid() });

export function pageOf<Row extends z.ZodType>(
  row: Row,
): z.ZodObject<{ data: z.ZodArray<Row>; next: z.ZodNullable<z.ZodString> }> {
  return z.object({ data: z.array(row), next: z.string().nullable() });
}
