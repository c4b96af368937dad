import { TraceUrl } from "@penstock/contracts";
import { port, ServiceEnv } from "@penstock/service";
import { ObjectsEnv } from "@penstock/thumbnails";
import * as z from "zod";

export const Config = ServiceEnv.extend(ObjectsEnv.shape).extend({
  PENSTOCK_ADMIN_KEY: z.string().min(16, "must be at least 16 characters long"),
  PENSTOCK_PUBLIC_URL: z
    .url({ protocol: /^https?$/ })
    .transform((url) => url.replace(/\/+$/, ""))
    .optional(),
  PENSTOCK_TRACE_URL: TraceUrl.optional(),
  PENSTOCK_PORT: port(4000),
  PENSTOCK_BODY_WAIT_SECONDS: z.coerce.number().positive().max(3600).default(30),
});
export type Config = z.infer<typeof Config>;
