import { realpath, stat } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { basename, dirname, extname } from "node:path";
import { type Kind, maskCredentials } from "@penstock/contracts";
import { isDocumentName, isImageFile, setDocumentThreads } from "@penstock/intake";
import { pMapIterable } from "p-map";
import { CommandError, fileProblem, UsageError } from "../failures.ts";
import { interruption } from "../interruption.ts";
import type { LocalDraft } from "./local-draft.ts";
import { createFileReader, type InputFacts, type Rules } from "./read-file.ts";
import { createRefs } from "./refs.ts";
import { walk } from "./walk.ts";

const FILES_AT_ONCE = 8;

setDocumentThreads(Math.min(availableParallelism(), 4));

export interface Reading {
  pages: AsyncGenerator<LocalDraft[]>;
  facts: InputFacts;
}

/** What the batch reports as `skippedRows`. */
export function skippedCount({ skippedRows, skippedFiles }: InputFacts): number {
  return skippedRows + skippedFiles.length;
}

async function locate(input: string): Promise<{ input: string; real: string; isFolder: boolean }> {
  if (/^https?:\/\//i.test(input)) {
    throw new UsageError(
      `${maskCredentials(input)} is a URL. An input is a file or a folder: put URLs in a file, one to a line.`,
    );
  }
  const stats = await stat(input).catch((error) => {
    throw new CommandError(`${maskCredentials(input)} ${fileProblem(error)}.`);
  });
  if (!stats.isFile() && !stats.isDirectory()) {
    throw new CommandError(`${input} is not a file or a folder. Save it to a file first.`);
  }
  return { input, real: await realpath(input), isFolder: stats.isDirectory() };
}

/** A PDF among images counts as an item, so that it is rejected with a reason and not skipped silently. */
async function isItem(kind: Kind, path: string): Promise<boolean> {
  if (kind === "summary") return isDocumentName(path);
  return extname(path).toLowerCase() === ".pdf" || isImageFile(path).catch(() => true);
}

/** The drafts of tables, single files and folders, in the order given. */
export async function readInputs(inputs: string[], rules: Rules): Promise<Reading> {
  const { kind, limits } = rules;
  const sources = await Promise.all(inputs.map(locate));
  const out = rules.out && (await realpath(rules.out).catch(() => undefined));
  const overwritten = sources.find(({ real }) => real === out);
  if (overwritten) throw new UsageError(`--out must not be the input ${overwritten.input} itself.`);

  const facts: InputFacts = { layouts: new Set(), skippedRows: 0, skippedFiles: [] };
  const files = createFileReader(rules, createRefs(sources.length), facts);

  async function* itemsIn(folder: string): AsyncGenerator<string> {
    for await (const { path, relative, unlisted } of walk(folder, out)) {
      if (unlisted || (await isItem(kind, path))) yield relative;
      else facts.skippedFiles.push(relative);
    }
  }

  async function* folder(input: string): AsyncGenerator<LocalDraft[]> {
    const read = (relative: string): ReturnType<typeof files.inFolder> => files.inFolder(input, relative);
    for await (const pages of pMapIterable(itemsIn(input), read, { concurrency: FILES_AT_ONCE }))
      yield* pages;
  }

  async function* given(input: string): AsyncGenerator<LocalDraft[]> {
    if (kind === "thumbnail" && (await isItem(kind, input)))
      yield* await files.inFolder(dirname(input), basename(input));
    else yield* files.alone(input);
  }

  async function* pages(): AsyncGenerator<LocalDraft[]> {
    let count = 0;
    for (const { input, isFolder } of sources) {
      for await (const page of isFolder ? folder(input) : given(input)) {
        interruption.throwIfAborted();
        count += page.length;
        if (count > limits.fileItems) {
          throw new CommandError(`The inputs are over the limit of ${limits.fileItems} items for one batch.`);
        }
        yield page;
      }
    }
    if (count > 0) return;
    const [wanted, table] = kind === "summary" ? ["documents", "ticket export"] : ["images", "catalogue"];
    throw new CommandError(
      `There are no ${wanted} in ${inputs.join(", ")}. For a ${table}, name the file itself.`,
    );
  }

  return { pages: pages(), facts };
}
