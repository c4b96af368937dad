import { STATUS_CODES } from "node:http";
import { describeIssues, type Problem, REFUSAL_STATUS, type RequestResult } from "@penstock/contracts";
import { InputError } from "@penstock/intake";
import { DatabaseUnavailable, StatementTooSlow } from "@penstock/postgres";
import { StorageError } from "@penstock/storage";
import type { ErrorRequestHandler } from "express";
import * as z from "zod";
import type { Ingest } from "../ingest.ts";

/** Ends a request with a problem that its caller can act on. */
export class ApiError extends Error {
  readonly status: number;
  readonly code: string;

  constructor(status: number, code: string, detail: string) {
    super(detail);
    this.status = status;
    this.code = code;
  }
}

/** Answers 404 if there is no `thing`. Another tenant's things get the same answer as those that do not exist. */
export function found<T>(thing: T | undefined | false, name: string): T {
  if (!thing) throw new ApiError(404, "not_found", `There is no such ${name}.`);
  return thing;
}

/** Answers 400 if the query has one of these parameters, which would do nothing in this request. */
export function refuseIgnored(query: object, names: string[], why: string): void {
  const given = names.filter((name) => name in query);
  if (given.length > 0) throw new ApiError(400, "invalid_request", `${given.join(", ")}: ${why}`);
}

export function granted<T>(result: RequestResult<T>): T {
  if (result.ok) return result.value;
  const { code, message } = result.reason;
  throw new ApiError(REFUSAL_STATUS[code], code, message);
}

const HEADERS: Partial<Record<number, Record<string, string>>> = {
  401: { "WWW-Authenticate": "Bearer" },
  429: { "Retry-After": "10" },
  503: { "Retry-After": "1" },
};

export function headersOfProblem(status: number): Record<string, string> {
  return HEADERS[status] ?? {};
}

/** Undefined for a bug. */
function toApiError(error: unknown): ApiError | undefined {
  if (error instanceof ApiError) return error;
  if (error instanceof z.ZodError) return new ApiError(400, "invalid_request", describeIssues(error));
  if (error instanceof InputError) {
    const tooLarge = error.code === "file_too_large" || error.code === "too_many_items";
    return new ApiError(tooLarge ? 413 : 422, error.code, error.message);
  }
  if (error instanceof DatabaseUnavailable)
    return new ApiError(503, "database_unavailable", "The database is unavailable.");
  // Not a 503, which clients repeat: the same request would be as slow again.
  if (error instanceof StatementTooSlow)
    return new ApiError(500, "database_timeout", "The database took too long over this request.");
  if (error instanceof StorageError)
    return new ApiError(503, "storage_unavailable", "The object store is unavailable.");
  if (error instanceof URIError)
    return new ApiError(400, "invalid_request", "The URL is not validly encoded.");
  // Postgres' data exceptions.
  if (error instanceof Error && "code" in error && /^22...$/.test(String(error.code))) {
    return new ApiError(
      400,
      "invalid_request",
      "The request holds a NUL character, invalid Unicode, or a cursor from another list.",
    );
  }
  return undefined;
}

export function answerWithProblem({ log, complain }: Ingest): ErrorRequestHandler {
  return (error: unknown, request, response, _next) => {
    // The caller has disconnected, which is what caused the error.
    if (request.socket.destroyed) return;
    const known = toApiError(error);
    if (!known)
      log.error({ err: error, method: request.method, route: request.route?.path }, "request crashed");
    else if (known.status >= 500) complain(known.message, error);
    // Breaking off is the only way left to say that a stream is not whole.
    if (response.headersSent) return void response.destroy();

    const { status, code, message } =
      known ?? new ApiError(500, "internal_error", "Something went wrong. The server's log has the error.");
    const problem: Problem = {
      type: "about:blank",
      title: STATUS_CODES[status] ?? "Error",
      status,
      code,
      detail: message,
    };
    response.status(status).set(headersOfProblem(status)).type("application/problem+json").json(problem);
  };
}
