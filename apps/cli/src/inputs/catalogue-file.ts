import { realpath } from "node:fs/promises";
import { isAbsolute, join, relative, sep } from "node:path";
import { type Result, refuse } from "@penstock/contracts";

function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/**
 * The file that a catalogue names. `folder` is the real path of the catalogue's own. A catalogue may come
 * from anyone and outputs are public, so neither `..` nor a link may lead out of it.
 */
export async function catalogueFile(folder: string, named: string): Promise<Result<string>> {
  const outside = refuse("source_blocked", "The path leads out of the catalogue's folder.");
  const path = join(folder, named);
  if (!isInside(folder, path)) return outside;
  const real = await realpath(path).catch(() => undefined);
  if (real) return isInside(folder, real) ? { ok: true, value: real } : outside;
  return refuse(
    "source_not_found",
    "There is no such file in the catalogue's folder. If it is a path on your site, set --base-url.",
  );
}
