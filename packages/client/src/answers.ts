import type { Page } from "@penstock/contracts";
import type { Query, Request, Transport } from "./transport.ts";

export interface PageOptions {
  cursor?: string | undefined;
  /** Up to 1,000. */
  limit?: number | undefined;
}

/** `for await` gives every element, a page at a time. Nothing is asked for until it is used. */
export interface List<T> extends AsyncIterable<T> {
  page(options?: PageOptions): Promise<Page<T>>;
}

const PAGE_SIZE = 500;

export function list<T>(transport: Transport, path: string, query: Query = {}): List<T> {
  const page = (options: PageOptions = {}): Promise<Page<T>> =>
    transport.json({ path, query: { ...query, ...options } });
  return {
    page,
    async *[Symbol.asyncIterator]() {
      let cursor: string | undefined;
      do {
        const { data, next } = await page({ cursor, limit: PAGE_SIZE });
        yield* data;
        cursor = next ?? undefined;
      } while (cursor);
    },
  };
}

export function stream(transport: Transport, request: Request): Promise<ReadableStream<Uint8Array>> {
  return transport.send(request, async (response) => response.body ?? new Blob([]).stream());
}

export function nothing(transport: Transport, request: Request): Promise<void> {
  return transport.send(request, async (response) => void (await response.arrayBuffer()));
}
