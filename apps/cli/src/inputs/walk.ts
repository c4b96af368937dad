import { readdir, realpath, stat } from "node:fs/promises";
import { join } from "node:path";

interface FoundFile {
  path: string;
  /** From the folder given, with forward slashes. */
  relative: string;
  /** A folder that cannot be listed, and so cannot be judged by its name. */
  unlisted?: true;
}

/** Files in sorted order, without hidden ones and without `excluded`, a real path. Links are followed. */
export async function* walk(root: string, excluded: string | undefined): AsyncGenerator<FoundFile> {
  const visited = new Set<string>();

  async function* visit(folder: string, prefix: string): AsyncGenerator<FoundFile> {
    const real = await realpath(folder);
    if (real === excluded || visited.has(real)) return;
    visited.add(real);
    const entries = await readdir(folder, { withFileTypes: true }).catch((error) => {
      if (prefix === "") throw error;
    });
    if (!entries) return yield { path: folder, relative: prefix.slice(0, -1), unlisted: true };
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const path = join(folder, entry.name);
      if (entry.name.startsWith(".") || join(real, entry.name) === excluded) continue;
      const target = entry.isSymbolicLink() ? await stat(path).catch(() => undefined) : entry;
      if (target?.isDirectory()) yield* visit(path, `${prefix}${entry.name}/`);
      else if (!target || target.isFile()) yield { path, relative: prefix + entry.name };
    }
  }

  yield* visit(root, "");
}
