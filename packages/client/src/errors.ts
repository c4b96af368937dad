import type { Problem } from "@penstock/contracts";

/** As much of a `Response` as the client uses. */
export interface Answer extends Pick<Response, "ok" | "status" | "body" | "text" | "arrayBuffer"> {
  headers: Pick<Headers, "get">;
}

/**
 * A call that did not succeed. `code` is the problem's, or one of the client's own:
 * `unreachable` (no answer; `status` is 0) and `unexpected_answer` (not from Penstock).
 */
export class PenstockError extends Error {
  override readonly name = "PenstockError";
  readonly code: string;
  readonly status: number;
  /** From `Retry-After`. */
  readonly retryAfterSeconds: number | undefined;

  constructor(
    problem: Pick<Problem, "code" | "status" | "detail">,
    options: { retryAfterSeconds?: number | undefined; cause?: unknown } = {},
  ) {
    super(problem.detail, { cause: options.cause });
    this.code = problem.code;
    this.status = problem.status;
    this.retryAfterSeconds = options.retryAfterSeconds;
  }
}

export function unexpectedAnswer(url: string, response: Answer): PenstockError {
  const type = response.headers.get("content-type")?.split(";")[0];
  return new PenstockError({
    code: "unexpected_answer",
    status: response.status,
    detail: `${url} did not answer as Penstock does: HTTP ${response.status}${type ? `, ${type}` : ""}.`,
  });
}

export async function readProblem(url: string, response: Answer): Promise<PenstockError> {
  const { code, detail } = ((await response
    .text()
    .then(JSON.parse)
    .catch(() => null)) ?? {}) as Partial<Problem>;
  if (typeof code !== "string" || typeof detail !== "string") return unexpectedAnswer(url, response);
  const retryAfterSeconds = Number(response.headers.get("retry-after")) || undefined;
  return new PenstockError({ code, detail, status: response.status }, { retryAfterSeconds });
}

export function unreachable(url: string, error: unknown): PenstockError {
  // Node's fetch says only "fetch failed", and keeps the reason in `cause`.
  const { cause = error } = error as Error;
  const { message, code } = cause as { message?: string; code?: string };
  return new PenstockError(
    { code: "unreachable", status: 0, detail: `Cannot reach Penstock at ${url}: ${message || code}.` },
    { cause: error },
  );
}
