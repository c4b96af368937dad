import type { Limits } from "@penstock/contracts";
import type { BatchWatcher, Engine } from "@penstock/engine";
import type { Admission } from "@penstock/intake";
import type { Service } from "@penstock/service";
import type { ObjectStore } from "@penstock/storage";
import type { OutputReader } from "@penstock/thumbnails";
import type { Request } from "express";
import type { Config } from "./config.ts";

/** What routes are handed. */
export interface Ingest extends Service<Config>, Engine {
  store: ObjectStore;
  readOutput: OutputReader;
  limits: Limits;
  admission: Admission;
  watcher: BatchWatcher;
}

/** The base of output URLs. It is never stored, so moving to a CDN moves every URL. */
export function objectsUrl({ config }: Ingest, request: Request): string {
  return config.PENSTOCK_PUBLIC_URL ?? `${request.protocol}://${request.host}/objects`;
}
