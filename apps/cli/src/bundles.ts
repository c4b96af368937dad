import { fileURLToPath } from "node:url";
import { type BundleName, bundleIn } from "@penstock/local-stack";

/** Every chunk of the bundle lies directly in apps/cli/dist. */
export function besideBundle(path: string): string {
  return fileURLToPath(new URL(path, import.meta.url));
}

export function bundleOf(name: BundleName): string {
  return bundleIn(besideBundle("../.."), name);
}
