/** Stops asking for pages once it has `count` elements. */
export async function* first<T>(count: number, elements: AsyncIterable<T>): AsyncGenerator<T> {
  let left = count;
  if (left <= 0) return;
  for await (const element of elements) {
    yield element;
    if (--left === 0) return;
  }
}

/** Reads the first element now, so that an early error is thrown here, and gives a generator of all of them. */
export async function prefetched<T>(elements: AsyncGenerator<T>): Promise<AsyncGenerator<T>> {
  const head = await elements.next();
  return (async function* () {
    if (!head.done) yield head.value;
    yield* elements;
  })();
}
