import { randomBytes } from "node:crypto";
import { extname } from "node:path";
import { IMMUTABLE } from "@penstock/storage";
import * as z from "zod";
import { consoleFiles } from "../console-files.ts";
import { found } from "../http/problems.ts";
import { type Route, route } from "../http/route.ts";

/** `html.cspNonce` in the console's Vite config. */
const NONCE_PLACEHOLDER = "STYLE_NONCE";

function contentPolicy(nonce: string, publicUrl: string | undefined): string {
  return [
    "default-src 'none'",
    "script-src 'self'",
    `style-src 'self' 'nonce-${nonce}'`,
    `img-src 'self' data:${publicUrl ? ` ${new URL(publicUrl).origin}` : ""}`,
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join("; ");
}

export const consoleRoutes: Route[] = [
  route({
    method: "get",
    path: "/",
    summary: "Open the console",
    access: "public",
    rawAnswer: ["text/html"],
    async handle({ config }, { response }) {
      const { page } = await consoleFiles();
      const nonce = randomBytes(16).toString("base64url");
      response
        .set("Content-Security-Policy", contentPolicy(nonce, config.PENSTOCK_PUBLIC_URL))
        .set("Referrer-Policy", "no-referrer")
        .send(page.replaceAll(NONCE_PLACEHOLDER, nonce));
    },
  }),
  route({
    method: "get",
    path: "/assets/:name",
    summary: "Download one of the console's files",
    access: "public",
    params: z.object({ name: z.string() }),
    rawAnswer: ["text/javascript", "text/css", "image/svg+xml"],
    async handle(_, { params: { name }, request, response }) {
      const { plain, gzipped } = found((await consoleFiles()).assets.get(name), "file");
      response.type(extname(name)).vary("Accept-Encoding").set("Cache-Control", IMMUTABLE);
      if (request.acceptsEncodings("gzip")) response.set("Content-Encoding", "gzip").send(gzipped);
      else response.send(plain);
    },
  }),
];
