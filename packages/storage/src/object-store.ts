import type { Readable } from "node:stream";

/** The Cache-Control of outputs: the bytes under a key never change. */
export const IMMUTABLE = "public, max-age=31536000, immutable";

export interface ObjectToPut {
  key: string;
  data: Buffer;
  contentType: string;
  cacheControl: string;
}

export interface ListedObject {
  key: string;
  size: number;
  modifiedAt: Date;
}

export interface OpenObject {
  size: number;
  /** Holds a file or a connection until it is read to its end or destroyed. */
  body: Readable;
}

export interface ObjectStore {
  /** Each object appears whole or not at all, and all are durable on return. Overwrites. */
  put(objects: ObjectToPut[]): Promise<void>;
  get(key: string): Promise<Buffer | undefined>;
  open(key: string): Promise<OpenObject | undefined>;
  size(key: string): Promise<number | undefined>;
  /**
   * Deleting an absent key succeeds. Once `signal` aborts, no further request or retry is sent, and the call fails
   * with some of the keys perhaps deleted. A request that has already been sent can still take effect.
   */
  delete(keys: string[], signal?: AbortSignal): Promise<void>;
  /** Yields pages that are never empty, in the byte order of the UTF-8 keys. `prefix` is "" or ends in "/". */
  list(prefix: string): AsyncIterable<ListedObject[]>;
  /** Removes what killed processes left half written before `olderThan`, and says how many files that was. */
  sweep(olderThan: Date): Promise<number>;
  close(): Promise<void>;
}

/** The store itself failed: it is unreachable, full or refusing. No item is to blame. */
export class StorageError extends Error {
  override readonly name = "StorageError";
}
