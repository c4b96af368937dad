import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type BundleName, bundleIn } from "@penstock/local-stack";

const APPS = fileURLToPath(new URL("../../../apps", import.meta.url));

export const CLI = join(APPS, "cli/dist/main.js");

export const bundleOf = (name: BundleName, apps = APPS): string => bundleIn(apps, name);

/** A developer's own settings must not send a test to their installation, bucket or collector. */
export function testEnv(): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(PENSTOCK_(?!CACHE$)|OTEL_)/.test(name),
  );
  return { ...Object.fromEntries(inherited), PENSTOCK_ALLOW_SOURCES: "127.0.0.0/8" };
}
