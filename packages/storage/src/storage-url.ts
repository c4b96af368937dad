import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import * as z from "zod";
import { isKey } from "./keys.ts";

type Location = { kind: "folder"; root: string } | { kind: "s3"; bucket: string; prefix: string };

export function parseStorageUrl(text: string): Location | undefined {
  try {
    const url = new URL(text);
    // A `?` or `#` typed as part of a path would silently name another place.
    if (url.username || url.password || url.port || /[?#]/.test(text)) return undefined;
    if (/^file:\//i.test(text)) return { kind: "folder", root: resolve(fileURLToPath(url)) };
    const path = decodeURIComponent(url.pathname).replace(/^\/|\/$/g, "");
    if (url.protocol !== "s3:" || url.hostname === "" || (path !== "" && !isKey(path))) return undefined;
    return { kind: "s3", bucket: url.hostname, prefix: path && `${path}/` };
  } catch {
    return undefined;
  }
}

export const StorageUrl = z
  .string()
  .refine(
    (text) => parseStorageUrl(text) !== undefined,
    "must be file:///absolute/path or s3://bucket/prefix, without credentials, a port or a query",
  );
