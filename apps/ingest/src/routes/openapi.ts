import * as z from "zod";
import { type Route, route } from "../http/route.ts";

/** The routes, and one more that describes them all. */
export function withDescription(routes: Route[]): Route[] {
  let document: Record<string, unknown> | undefined;
  const all: Route[] = [
    ...routes,
    route({
      method: "get",
      path: "/openapi.json",
      summary: "Read this description of the API",
      access: "public",
      answer: z.record(z.string(), z.unknown()),
      async handle(_, { response }) {
        response.set("Access-Control-Allow-Origin", "*");
        // Loaded by the first request, so that it adds nothing to the time that ingest takes to start.
        const { describeApi } = await import("../http/openapi.ts");
        document ??= { ...describeApi(all) };
        return document;
      },
    }),
  ];
  return all;
}
