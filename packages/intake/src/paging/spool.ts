import { closeSync, readSync, writeFileSync } from "node:fs";
import { openUnlinked } from "./unlinked-file.ts";

/**
 * Keeps blocks of values on disk, so that memory does not grow with the file. The first block stays in
 * memory, which is all that a small file needs. Blocks are small and come from the page cache, so the
 * calls are synchronous.
 */
export class Spool<T> {
  #first: T[] | undefined;
  #descriptor: number | undefined;
  /** Where each block ends on disk. */
  readonly #ends: number[] = [];

  append(block: T[]): void {
    if (this.#first === undefined) {
      this.#first = block;
      this.#ends.push(0);
      return;
    }
    this.#descriptor ??= openUnlinked();
    const bytes = Buffer.from(JSON.stringify(block));
    writeFileSync(this.#descriptor, bytes);
    this.#ends.push((this.#ends.at(-1) ?? 0) + bytes.length);
  }

  read(index: number): T[] {
    const start = this.#ends[index - 1];
    const end = this.#ends[index];
    if (end === undefined) return [];
    if (start === undefined || this.#descriptor === undefined) return this.#first ?? [];
    const bytes = Buffer.allocUnsafe(end - start);
    readSync(this.#descriptor, bytes, 0, bytes.length, start);
    return JSON.parse(bytes.toString()) as T[];
  }

  *[Symbol.iterator](): Generator<T[]> {
    for (const index of this.#ends.keys()) yield this.read(index);
  }

  close(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }
}
