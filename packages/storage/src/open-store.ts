import { createFolderStore } from "./folder-store.ts";
import type { ObjectStore } from "./object-store.ts";
import { parseStorageUrl } from "./storage-url.ts";

/** Does not contact the store, so a service can start while its store is unreachable. */
export async function openStore(url: string): Promise<ObjectStore> {
  const location = parseStorageUrl(url);
  if (!location) throw new TypeError("The storage URL must be file:///absolute/path or s3://bucket/prefix.");
  if (location.kind === "folder") return createFolderStore(location.root);
  const { createS3Store } = await import("./s3-store.ts");
  return createS3Store(location.bucket, location.prefix);
}
