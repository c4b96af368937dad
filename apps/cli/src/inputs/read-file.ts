import { realpath } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import type { Draft, Kind, Limits, ReadOptions } from "@penstock/contracts";
import { type FileDraft, type Input, InputError, readInput } from "@penstock/intake";
import { CommandError, fileProblem } from "../failures.ts";
import { prefetched } from "../generators.ts";
import { catalogueFile } from "./catalogue-file.ts";
import { imageDraft, type LocalDraft, rejected, unreadable } from "./local-draft.ts";
import type { Refs } from "./refs.ts";

export interface Rules extends ReadOptions {
  kind: Kind;
  limits: Limits;
  /** The --out path, which is never read as an input. */
  out?: string | undefined;
}

/** Complete once every page is consumed. */
export interface InputFacts {
  layouts: Set<string>;
  skippedRows: number;
  skippedFiles: string[];
}

type Pages = AsyncGenerator<LocalDraft[]>;

interface FileReader {
  /**
   * An image or a document. Whatever is wrong with it makes a rejected draft. Several can be read at once,
   * since refs and rows are given only as the pages are consumed.
   */
  inFolder(folder: string, relative: string): Promise<Pages | []>;
  /** A table or a document that the user named. If it cannot be read, the command ends. */
  alone(path: string): Pages;
}

async function withLocalFile(
  home: string,
  { path, ...rest }: FileDraft,
  limits: Limits,
): Promise<LocalDraft> {
  if (path === undefined) return rest;
  const draft = { ...rest, name: path };
  const found = await catalogueFile(home, path);
  return found.ok ? imageDraft(draft, found.value, limits) : rejected(draft, found.reason);
}

/** A file that is met twice is read once. */
export function createFileReader(rules: Rules, refs: Refs, facts: InputFacts): FileReader {
  const { kind, limits } = rules;
  const seen = new Set<string>();
  let count = 0;

  const isNew = (path: string): boolean => !seen.has(resolve(path)) && Boolean(seen.add(resolve(path)));

  function fileDraft(folder: string, relative: string): Draft {
    facts.layouts.add("files");
    return { ref: refs.forFile(folder, relative), position: 1, row: ++count };
  }

  async function open(path: string): Promise<Input> {
    const input = readInput(path, { ...rules, filename: basename(path), localPaths: true });
    return Object.assign(input, { pages: await prefetched(input.pages) });
  }

  async function* read(folder: string, relative: string, input: Input): Pages {
    const path = join(folder, relative);
    const renumber = refs.forTable(path);
    for await (const page of input.pages) {
      if (input.layout === "document")
        return yield page.map((draft) => ({ ...draft, ...fileDraft(folder, relative) }));
      page.forEach(renumber);
      const home = page.some((draft) => draft.path !== undefined) && (await realpath(dirname(path)));
      yield home ? await Promise.all(page.map((draft) => withLocalFile(home, draft, limits))) : page;
    }
    facts.layouts.add(input.layout);
    facts.skippedRows += input.skippedRows;
  }

  async function* image(folder: string, relative: string): Pages {
    yield [
      await imageDraft({ ...fileDraft(folder, relative), name: relative }, join(folder, relative), limits),
    ];
  }

  async function* refused(folder: string, relative: string, error: unknown): Pages {
    const reason =
      error instanceof InputError
        ? { code: "invalid_row" as const, message: error.message }
        : unreadable(error);
    yield [rejected(fileDraft(folder, relative), reason)];
  }

  return {
    async inFolder(folder, relative) {
      const path = join(folder, relative);
      if (!isNew(path)) return [];
      if (kind === "thumbnail") return image(folder, relative);
      return open(path).then(
        (input) => read(folder, relative, input),
        (error) => refused(folder, relative, error),
      );
    },
    async *alone(path) {
      try {
        if (isNew(path)) yield* read(dirname(path), basename(path), await open(path));
      } catch (error) {
        throw new CommandError(
          error instanceof InputError ? `${path}: ${error.message}` : `${path} ${fileProblem(error)}.`,
        );
      }
    },
  };
}
