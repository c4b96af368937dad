import express, { type Express, type Request, type Response } from "express";
import type { Ingest } from "../ingest.ts";
import { readJson } from "./admitted-bodies.ts";
import { authenticate } from "./auth.ts";
import { ApiError, answerWithProblem, found } from "./problems.ts";
import { traceRequest } from "./request-trace.ts";
import { type Route, refusingUnknown } from "./route.ts";

async function serveRoute(ingest: Ingest, route: Route, request: Request, response: Response): Promise<void> {
  const caller = await authenticate(ingest, request, route.access);
  const params = route.params && found(route.params.safeParse(request.params).data, "resource");
  const query = route.query?.parse(request.query);
  const body = route.body?.parse(await readJson(ingest, { ...caller, request }));
  response.status(route.status ?? 200);
  const answer = await route.handle(ingest, { ...caller, params, query, body, request, response });
  if (answer === undefined) response.end();
  else response.json(answer);
}

export function createApp(ingest: Ingest, routes: Route[]): Express {
  const app = express().disable("x-powered-by").disable("etag");
  app.use((_request, response, next) => {
    response.set({ "X-Content-Type-Options": "nosniff", "Cache-Control": "no-store" });
    next();
  });
  for (const route of routes.map(refusingUnknown)) {
    app[route.method](route.path, (request, response, next) =>
      // The error is handed on inside the span, so that its log line has the trace id.
      traceRequest(route.path, request, response, () =>
        serveRoute(ingest, route, request, response).catch(next),
      ),
    );
  }
  app.use(() => {
    throw new ApiError(404, "not_found", "There is no such route.");
  });
  return app.use(answerWithProblem(ingest));
}
