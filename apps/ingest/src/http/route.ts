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
  /** Of a JSON body. */
  body?: Body;
  /** Of a JSON body, if it may be more than a megabyte. */
  maxBodyBytes?(ingest: Ingest): number;
  /** What to send, where `body` lets more through for the handler to check. */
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

export const ById = z.object({ id: z.uuid() });

export function pageOf<Row extends z.ZodType>(
  row: Row,
): z.ZodObject<{ data: z.ZodArray<Row>; next: z.ZodNullable<z.ZodString> }> {
  return z.object({ data: z.array(row), next: z.string().nullable() });
}
