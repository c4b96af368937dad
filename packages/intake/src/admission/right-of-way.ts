import { setTimeout as sleep } from "node:timers/promises";
import type { Draft } from "@penstock/contracts";

/** Recording a page with this much text holds the event loop for long enough to be felt. */
const HEAVY_PAGE_CHARACTERS = 250_000;
/** A small request that takes longer is waiting for something else, such as the document reader. */
const RIGHT_OF_WAY_MS = 200;
const GAP_MS = 1;

type Pages = AsyncIterable<Draft[]> | Iterable<Draft[]>;

const isHeavy = (page: Draft[]): boolean =>
  page.reduce((sum, { text = "" }) => sum + text.length, 0) >= HEAVY_PAGE_CHARACTERS;

/** Lets small requests go ahead of heavy pages. Each of their dozen trips to Postgres would otherwise wait for one. */
export class RightOfWay {
  readonly #underWay = new Set<Promise<void>>();
  #lastInLine: Promise<unknown> = Promise.resolve();

  /** Runs a small request's work. */
  async take<T>(work: () => Promise<T>): Promise<T> {
    let end = (): void => {};
    const ended = new Promise<void>((resolve) => {
      end = resolve;
    });
    const timer = setTimeout(end, RIGHT_OF_WAY_MS);
    this.#underWay.add(ended);
    try {
      return await work();
    } finally {
      this.#underWay.delete(ended);
      clearTimeout(timer);
      end();
    }
  }

  /** Lets heavy steps pass one at a time. Each waits for the small requests under way, but not for later ones. */
  #waitInLine(): Promise<unknown> {
    this.#lastInLine = this.#lastInLine.then(async () => {
      // Long enough for a request that came during the last step to be read, and its key to be checked.
      await sleep(GAP_MS);
      await sleep(GAP_MS);
      await Promise.all(this.#underWay);
    });
    return this.#lastInLine;
  }

  /** Gives way before a heavy page is recorded, and again before the one after it is read. */
  async *giveWay(pages: Pages): AsyncGenerator<Draft[]> {
    for await (const page of pages) {
      const heavy = isHeavy(page);
      if (heavy) await this.#waitInLine();
      yield page;
      if (heavy) await this.#waitInLine();
    }
  }
}
