interface Keyed {
  key: string;
}

export type Pair<Left, Right> = [Left, Right | undefined] | [undefined, Right];

/** Reads one page ahead, so that the two sides work at the same time. */
function reader<T>(pages: AsyncIterable<T[]>): {
  next(): Promise<T[] | undefined>;
  close(): Promise<unknown>;
} {
  const iterator = pages[Symbol.asyncIterator]();
  const ask = (): Promise<IteratorResult<T[]>> => {
    const asked = iterator.next();
    // A failure is thrown when the page is wanted. Until then Node must not take it for unhandled.
    asked.catch(() => {});
    return asked;
  };
  let ahead = ask();
  return {
    async next() {
      const { done, value } = await ahead;
      if (done) return undefined;
      ahead = ask();
      return value;
    },
    close: async () => iterator.return?.(),
  };
}

/**
 * Pairs two sorted sequences by key, a page at a time. JavaScript's order is the stores' byte order as long
 * as one of two keys is ASCII, which the manifest's are.
 */
export async function* mergeByKey<Left extends Keyed, Right extends Keyed>(
  leftPages: AsyncIterable<Left[]>,
  rightPages: AsyncIterable<Right[]>,
): AsyncGenerator<Pair<Left, Right>[]> {
  const [leftReader, rightReader] = [reader(leftPages), reader(rightPages)];
  // Each holds the rest of a page, reversed, and is undefined once its side has ended.
  let lefts: Left[] | undefined = [];
  let rights: Right[] | undefined = [];
  try {
    while (lefts || rights) {
      if (lefts?.length === 0) lefts = (await leftReader.next())?.toReversed();
      if (rights?.length === 0) rights = (await rightReader.next())?.toReversed();
      const pairs: Pair<Left, Right>[] = [];
      while (lefts?.length !== 0 && rights?.length !== 0) {
        const [left, right] = [lefts?.at(-1), rights?.at(-1)];
        if (left && (!right || left.key <= right.key)) {
          lefts?.pop();
          pairs.push([left, left.key === right?.key ? rights?.pop() : undefined]);
        } else if (right) {
          rights?.pop();
          pairs.push([undefined, right]);
        } else break;
      }
      if (pairs.length > 0) yield pairs;
    }
  } finally {
    void Promise.allSettled([leftReader.close(), rightReader.close()]);
  }
}
