import { stat } from "node:fs/promises";
import { setImmediate } from "node:timers/promises";
import { describeBytes, type Limits } from "@penstock/contracts";
import { sourceOf } from "../checks.ts";
import { InputError, tooLarge } from "../input-error.ts";
import type { Candidate, FileDraft, FileFacts, Input } from "../reading.ts";
import { Positions } from "./positions.ts";
import { Spool } from "./spool.ts";

const PAGE_DRAFTS = 1000;
// A character takes at most three bytes of UTF-8, so a page of several drafts stays under 7.5 MB.
const PAGE_CHARACTERS = 2_500_000;
// The position of a draft until the whole file has been read.
const UNPLACED = 0;

/**
 * Reads the whole file before it yields the first page, because the last row can change the first row's
 * position, and because a refused file must yield no drafts.
 */
export function pagedInput(
  file: string,
  limits: Limits,
  read: (facts: FileFacts) => AsyncIterable<Iterable<Candidate>>,
): Input {
  const facts: FileFacts = { layout: "", skippedRows: 0 };

  async function* pages(): AsyncGenerator<FileDraft[]> {
    const { size } = await stat(file);
    if (size > limits.fileBytes) {
      throw tooLarge(
        `The file is over the limit of ${describeBytes(limits.fileBytes)}. Split it into smaller files.`,
      );
    }
    const positions = new Positions(Math.min(size, limits.fileItems));
    const spool = new Spool<FileDraft>();
    try {
      await collect(read(facts), spool, positions, limits);
      let index = 0;
      for (const page of spool) {
        for (const draft of page) if (draft.position === UNPLACED) draft.position = positions.of(index++);
        yield page;
        await setImmediate();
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
        await setImmediate();
      }
      page.push(draft);
      characters += size;
    }
    await setImmediate();
  }
  if (count === 0) throw new InputError("no_items", "The file holds no items.");
  spool.append(page);
}
