import { pipeline } from "node:stream/promises";
import { Format, parseOutputKey } from "@penstock/contracts";
import { IMMUTABLE } from "@penstock/storage";
import * as z from "zod";
import { found } from "../http/problems.ts";
import { type Route, route } from "../http/route.ts";

export const objectRoutes: Route[] = [
  route({
    method: "get",
    path: "/objects/*key",
    summary: "Download an output",
    access: "public",
    params: z.object({ key: z.array(z.string()).transform((parts) => parts.join("/")) }),
    otherStatuses: [304],
    problems: [503],
    rawAnswer: Format.options.map((format) => `image/${format}`),
    async handle({ store }, { params: { key }, request, response }) {
      const output = found(parseOutputKey(key), "output");
      const { size, body } = found(await store.open(key), "output");
      response.set({
        "Content-Type": `image/${output.format}`,
        "Cache-Control": IMMUTABLE,
        ETag: `"${output.generation}-${size}"`,
        "Access-Control-Allow-Origin": "*",
        "Cross-Origin-Resource-Policy": "cross-origin",
      });
      if (request.fresh) {
        body.destroy();
        response.status(304);
      } else {
        await pipeline(body, response.set("Content-Length", String(size)));
      }
    },
  }),
];
