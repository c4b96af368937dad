import { stat } from "node:fs/promises";
import { setImmediate as nextTurn } from "node:timers/promises";
import { describeBytes, type Limits } from "@penstock/contracts";
import { sourceOf } from "./checks.ts";
import { InputError } from "./input-error.ts";
import { Positions } from "./positions.ts";
import type { Candidate, FileDraft, FileFacts, Input } from "./reading.ts";
import { Spool } from "./spool.ts";

const PAGE_DRAFTS = 1000;
// A character is at most three bytes of UTF-8.
const PAGE_CHARACTERS = 2_500_000;
const UNPLACED = 0;

/**
 * Reads the whole file before the first page leaves, because the last row can decide the first row's
 * position, and so that a file that is refused has given out nothing.
 */
export function pagedInput(
  file: string,
  limits: Limits,
  read: (facts: FileFacts) => AsyncIterable<Iterable<Candidate>>,
): Input {
  const facts: FileFacts = { layout: "", skippedRows: 0 };

  async function* pages(): AsyncGenerator<FileDraft[]> {
    const positions = new Positions(Math.min(await checkedSize(file, limits), limits.fileItems));
    const spool = new Spool<FileDraft>();
    try {
      await collect(read(facts), spool, positions, limits);
      let index = 0;
      for (let block = 0; block < spool.blocks; block++) {
        const page = spool.read(block);
        for (const draft of page) if (draft.position === UNPLACED) draft.position = positions.of(index++);
        yield page;
        await nextTurn();
      }
    } finally {
      spool.close();
    }
  }

  return Object.assign(facts, { pages: pages() });
}

async function collect(
  groups: AsyncIterable<Iterable<Candidate>>,
  spool: Spool<FileDraft>,
  positions: Positions,
  limits: Limits,
): Promise<void> {
  let page: FileDraft[] = [];
  let characters = 0;
  let count = 0;
  for await (const candidates of groups) {
    for (const { draft, rank } of candidates) {
      const source = sourceOf(draft);
      if (rank !== undefined) {
        if (!positions.add(draft.ref, source, rank)) continue;
        draft.position = UNPLACED;
      }
      if (++count > limits.fileItems) {
        const message = `The file holds more than the limit of ${limits.fileItems.toLocaleString("en")} items. Split it into smaller files.`;
        throw new InputError("too_many_items", message);
      }
      const size = draft.ref.length + (draft.text ?? source ?? "").length;
      if (page.length === PAGE_DRAFTS || (page.length > 0 && characters + size > PAGE_CHARACTERS)) {
        spool.append(page);
        page = [];
        characters = 0;
        await nextTurn();
      }
      page.push(draft);
      characters += size;
    }
    await nextTurn();
  }
  if (count === 0) throw new InputError("no_items", "The file holds no items.");
  spool.append(page);
}

async function checkedSize(file: string, limits: Limits): Promise<number> {
  const { size } = await stat(file);
  if (size <= limits.fileBytes) return size;
  const message = `The file is over the limit of ${describeBytes(limits.fileBytes)}. Split it into smaller files.`;
  throw new InputError("file_too_large", message);
}
