import type { Limits } from "@penstock/contracts";
import type { BatchWatcher } from "@penstock/db";
import type { Backend } from "@penstock/lifecycle";
import type { Service } from "@penstock/service";
import type { ObjectStore } from "@penstock/storage";
import type { Config } from "./config.ts";

/** What routes are handed. */
export interface Ingest extends Service<Config>, Omit<Backend, "close"> {
  store: ObjectStore;
  limits: Limits;
  watcher: BatchWatcher;
}
