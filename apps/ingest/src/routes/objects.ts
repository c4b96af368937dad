import { pipeline } from "node:stream/promises";
import { Format, parseOutputKey } from "@penstock/contracts";
import * as z from "zod";
import { found, granted } from "../http/problems.ts";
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
    async handle({ readOutput }, { params: { key }, request, response }) {
      const { format } = found(parseOutputKey(key), "output");
      const { size, body, cacheControl, etag } = found(granted(await readOutput(key)), "output");
      response.set({
        "Content-Type": `image/${format}`,
        "Cache-Control": cacheControl,
        ...(etag && { ETag: etag }),
        "Access-Control-Allow-Origin": "*",
        "Cross-Origin-Resource-Policy": "cross-origin",
      });
      if (request.fresh) {
        if (!Buffer.isBuffer(body)) body.destroy();
        response.status(304);
        return;
      }
      response.set("Content-Length", String(size));
      if (Buffer.isBuffer(body)) response.write(body);
      else await pipeline(body, response);
    },
  }),
];
