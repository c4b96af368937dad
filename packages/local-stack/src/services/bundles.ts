import { join } from "node:path";
import type { ServiceName } from "@penstock/contracts";

export type BundleName = ServiceName | "migrate";

/** The file that starts a built program, below the folder of apps. */
export function bundleIn(apps: string, name: BundleName): string {
  return join(apps, name === "migrate" ? "ingest/dist/migrate.js" : `${name}/dist/main.js`);
}
