import { fileURLToPath } from "node:url";
import type { ServiceName } from "@penstock/contracts";

/** Every chunk of the bundle lies directly in apps/cli/dist. */
export function besideBundle(path: string): string {
  return fileURLToPath(new URL(path, import.meta.url));
}

export function entryOf(name: ServiceName | "migrate"): string {
  return besideBundle(name === "migrate" ? "../../ingest/dist/migrate.js" : `../../${name}/dist/main.js`);
}
