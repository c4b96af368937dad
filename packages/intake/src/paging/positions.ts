import { randomInt } from "node:crypto";

/**
 * Numbers each ref's drafts, wherever in the file they are. It holds 64-bit hashes in typed arrays, about
 * 50 bytes a draft, where a Map of the strings would take several times that.
 */
export class Positions {
  readonly #refs: KeyIndex;
  readonly #sources: KeyIndex;
  readonly #ranks: number[] = [];
  #positions: Int32Array | undefined;

  constructor(expected: number) {
    this.#refs = new KeyIndex(expected);
    this.#sources = new KeyIndex(expected);
  }

  /** Returns false if the ref already has this source. The earlier draft then takes the lower of the two ranks. */
  add(ref: string, source: string | undefined, rank: number): boolean {
    const index = this.#ranks.length;
    if (source !== undefined) {
      const earlier = this.#sources.put(index, ref, source, "unless present");
      if (earlier !== NONE) {
        this.#ranks[earlier] = Math.min(this.#rank(earlier), rank);
        return false;
      }
    }
    this.#refs.put(index, ref, "", "always");
    this.#ranks.push(rank);
    return true;
  }

  /** The position of the `index`th draft that was added. Call it after the last `add`. */
  of(index: number): number {
    this.#positions ??= new Int32Array(this.#ranks.length);
    const positions = this.#positions;
    if (positions[index] === 0) {
      const members = this.#refs.withSameKey(index).sort((a, b) => this.#rank(a) - this.#rank(b) || a - b);
      for (const [place, member] of members.entries()) positions[member] = place + 1;
    }
    return positions[index] ?? 1;
  }

  #rank(index: number): number {
    return this.#ranks[index] ?? 0;
  }
}

const NONE = -1;
const [LOW, HIGH, NEXT, STRIDE] = [0, 1, 2, 3];

/** A chained hash table from a pair of strings to the indexes that were put under it. */
class KeyIndex {
  // The seeds are random, so that nobody can craft a file whose keys collide.
  readonly #seeds = [randomInt(2 ** 31), randomInt(2 ** 31)] as const;
  readonly #heads: Int32Array;
  #slots = new Int32Array(1024 * STRIDE);

  constructor(expected: number) {
    this.#heads = new Int32Array(2 ** Math.ceil(Math.log2(expected + 1))).fill(NONE);
  }

  /** Returns the index that already has the key, or NONE if this one was put. */
  put(index: number, first: string, second: string, when: "always" | "unless present"): number {
    const at = index * STRIDE;
    while (at >= this.#slots.length) {
      const slots = new Int32Array(this.#slots.length * 2);
      slots.set(this.#slots);
      this.#slots = slots;
    }
    this.#slots[at + LOW] = hash(second, hash(first, this.#seeds[0], 0x9e3779b1), 0x9e3779b1);
    this.#slots[at + HIGH] = hash(second, hash(first, this.#seeds[1], 0x85ebca6b), 0x85ebca6b);
    const earlier = when === "always" ? NONE : (this.withSameKey(index)[0] ?? NONE);
    if (earlier !== NONE) return earlier;
    const bucket = this.#bucket(index);
    this.#slots[at + NEXT] = this.#heads[bucket] ?? NONE;
    this.#heads[bucket] = index;
    return NONE;
  }

  /** Every index that was put with the same key as this one. */
  withSameKey(index: number): number[] {
    const slots = this.#slots;
    const found: number[] = [];
    let other = this.#heads[this.#bucket(index)] ?? NONE;
    for (; other !== NONE; other = slots[other * STRIDE + NEXT] ?? NONE) {
      const same =
        slots[other * STRIDE + LOW] === slots[index * STRIDE + LOW] &&
        slots[other * STRIDE + HIGH] === slots[index * STRIDE + HIGH];
      if (same) found.push(other);
    }
    return found;
  }

  #bucket(index: number): number {
    return (this.#slots[index * STRIDE + LOW] ?? 0) & (this.#heads.length - 1);
  }
}

function hash(text: string, seed: number, multiplier: number): number {
  let state = seed ^ text.length;
  for (let index = 0; index < text.length; index++) {
    state = Math.imul(state ^ (state >>> 15), multiplier) + text.charCodeAt(index);
  }
  state = Math.imul(state ^ (state >>> 16), multiplier);
  return state ^ (state >>> 15);
}
