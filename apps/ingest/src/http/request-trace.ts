import { context, propagation, ROOT_CONTEXT, SpanKind, trace } from "@opentelemetry/api";
import { markFailed, tracer } from "@penstock/service";
import type { Request, Response } from "express";

/** Runs `work` in a server span that continues the caller's trace. It names the route, never the URL, which holds refs. */
export function traceRequest(
  route: string,
  request: Request,
  response: Response,
  work: () => Promise<void>,
): Promise<void> {
  const caller = propagation.extract(ROOT_CONTEXT, request.headers);
  const attributes = {
    "http.request.method": request.method,
    "http.route": route,
    "url.scheme": request.protocol,
  };
  const span = tracer.startSpan(`${request.method} ${route}`, { kind: SpanKind.SERVER, attributes }, caller);
  response.once("close", () => {
    span.setAttribute("http.response.status_code", response.statusCode);
    if (response.statusCode >= 500) markFailed(span, String(response.statusCode));
    span.end();
  });
  return context.with(trace.setSpan(caller, span), work);
}
