import { readdir, readFile } from "node:fs/promises";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { ApiError } from "./http/problems.ts";

/** Every chunk of the bundle lies directly in apps/ingest/dist. */
const FOLDER = new URL("../../console/dist/", import.meta.url);

interface ConsoleFiles {
  page: string;
  /** By file name, which holds a hash of the content. */
  assets: Map<string, { plain: Buffer; gzipped: Buffer }>;
}

async function readFiles(): Promise<ConsoleFiles> {
  const assets: ConsoleFiles["assets"] = new Map();
  for (const name of await readdir(new URL("assets", FOLDER))) {
    const plain = await readFile(new URL(`assets/${name}`, FOLDER));
    assets.set(name, { plain, gzipped: await promisify(gzip)(plain) });
  }
  return { page: await readFile(new URL("index.html", FOLDER), "utf8"), assets };
}

let files: Promise<ConsoleFiles> | undefined;

/** Read on first use and then kept, so that a page and its assets are always of one build. */
export function consoleFiles(): Promise<ConsoleFiles> {
  files ??= readFiles().catch((error: NodeJS.ErrnoException) => {
    files = undefined;
    if (error.code !== "ENOENT") throw error;
    throw new ApiError(404, "console_not_built", "The console has not been built. Run `pnpm build`.");
  });
  return files;
}
