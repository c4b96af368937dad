import { setImmediate } from "node:timers/promises";
import type { Draft } from "@penstock/contracts";

/** Recording a page with this much text holds the event loop for long enough to be felt. */
const HEAVY_PAGE_CHARACTERS = 250_000;
/** A small request that takes longer is waiting for something else, such as the document reader. */
const RIGHT_OF_WAY_MS = 200;

type Pages = AsyncIterable<Draft[]> | Iterable<Draft[]>;

const isHeavy = (page: Draft[]): boolean =>
  page.reduce((sum, { text = "" }) => sum + text.length, 0) >= HEAVY_PAGE_CHARACTERS;

/** Lets small requests go ahead of heavy pages. Each of their dozen trips to Postgres would otherwise wait for one. */
export class RightOfWay {
  readonly #underWay = new Set<Promise<void>>();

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

  /** Waits before each heavy page for the small requests that are under way, but not for those that come later. */
  async *giveWay(pages: Pages): AsyncGenerator<Draft[]> {
    for await (const page of pages) {
      if (isHeavy(page)) {
        await setImmediate();
        await Promise.all(this.#underWay);
      }
      yield page;
    }
  }
}
