import type { Limits } from "@penstock/contracts";
import { tooLarge } from "../input-error.ts";
import { Spool } from "../paging/spool.ts";
import { MAX_VALUES, rowLimit } from "./row-limits.ts";
import type { OfficeArchive } from "./zip.ts";

const BLOCK_STRINGS = 256;
const BLOCK_CHARACTERS = 64 * 1024;
const CACHED_CHARACTERS = 4_000_000;

export interface Sheet {
  name: string;
  part: string;
}

/** The sheets that a person sees, in the order of their tabs. */
export async function visibleSheets(archive: OfficeArchive): Promise<Sheet[]> {
  const parts = new Map<string, string>();
  await archive.read("xl/_rels/workbook.xml.rels", {
    open(_name, { Id = "", Target = "" }) {
      if (parts.size < MAX_VALUES) parts.set(Id, Target.startsWith("/") ? Target.slice(1) : `xl/${Target}`);
    },
  });
  const sheets = new Map<string, Sheet>();
  await archive.read("xl/workbook.xml", {
    open(element, { name = "", state = "visible", ...others }) {
      const part = parts.get(Object.entries(others).find(([key]) => key.endsWith(":id"))?.[1] ?? "");
      if (element === "sheet" && state === "visible" && part) sheets.set(part, { name, part });
    },
  });
  return [...sheets.values()];
}

/** For each cell style, the digits that a format such as `00000` pads to. That is how Excel shows 123 as 00123. */
export async function paddedWidths(archive: OfficeArchive): Promise<number[]> {
  const formats = new Map<string, number>();
  const widths: number[] = [];
  let inCellStyles = false;
  await archive.read("xl/styles.xml", {
    open(name, { numFmtId = "", formatCode = "" }) {
      if (formats.size + widths.length > MAX_VALUES) return;
      if (name === "numFmt" && /^0{2,30}$/.test(formatCode)) formats.set(numFmtId, formatCode.length);
      if (name === "xf" && inCellStyles) widths.push(formats.get(numFmtId) ?? 0);
      inCellStyles ||= name === "cellXfs";
    },
    close(name) {
      inCellStyles &&= name !== "cellXfs";
    },
  });
  return widths;
}

/** Collects the text of one cell or shared string, which may come in styled runs. */
export class CellText {
  readonly #limit: number;
  #text = "";
  #isWanted = false;
  #inPronunciation = false;

  constructor(limits: Limits) {
    this.#limit = rowLimit(limits);
  }

  open(name: string): void {
    this.#inPronunciation ||= name === "rPh";
    this.#isWanted = (name === "t" || name === "v") && !this.#inPronunciation;
  }

  text(text: string): void {
    if (this.#isWanted) this.#text += text;
    if (this.#text.length > this.#limit) {
      throw tooLarge(`A cell is over the limit of ${this.#limit} characters. Shorten it.`);
    }
  }

  close(name: string): void {
    this.#inPronunciation &&= name !== "rPh";
    this.#isWanted = false;
  }

  take(): string {
    const text = this.#text;
    this.#text = "";
    if (!text.includes("_x")) return text;
    return text.replace(/_x([\dA-F]{4})_/gi, (_escape, code: string) =>
      String.fromCharCode(Number.parseInt(code, 16)),
    );
  }
}

/** A workbook's text, which cells refer to by number. It is as large as the data, so it is kept on disk. */
export class SharedStrings {
  readonly #spool = new Spool<string>();
  /** The number of each block's first string. */
  readonly #starts: number[] = [];
  readonly #cache = new Map<number, string[]>();
  #cachedCharacters = 0;

  async load(archive: OfficeArchive, limits: Limits): Promise<void> {
    const cell = new CellText(limits);
    let block: string[] = [];
    let characters = 0;
    let count = 0;
    const flush = (): void => {
      this.#starts.push(count - block.length);
      this.#spool.append(block);
      block = [];
      characters = 0;
    };
    await archive.read("xl/sharedStrings.xml", {
      open: (name) => cell.open(name),
      text: (text) => cell.text(text),
      close: (name) => {
        cell.close(name);
        if (name !== "si") return;
        const text = cell.take();
        if (block.length === BLOCK_STRINGS || characters + text.length > BLOCK_CHARACTERS) flush();
        block.push(text);
        characters += text.length;
        count++;
      },
    });
    flush();
  }

  at(index: number): string {
    let [low, high] = [0, this.#starts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((this.#starts[middle] ?? 0) <= index) low = middle;
      else high = middle - 1;
    }
    return this.#block(low)[index - (this.#starts[low] ?? 0)] ?? "";
  }

  close(): void {
    this.#spool.close();
  }

  #block(number: number): string[] {
    const cached = this.#cache.get(number);
    if (cached) return cached;
    if (this.#cachedCharacters > CACHED_CHARACTERS) {
      this.#cache.clear();
      this.#cachedCharacters = 0;
    }
    const block = this.#spool.read(number);
    this.#cache.set(number, block);
    for (const text of block) this.#cachedCharacters += text.length + 16;
    return block;
  }
}
