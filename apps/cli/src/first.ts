/** Stops asking for pages once it has `count` elements. */
export async function* first<T>(count: number, elements: AsyncIterable<T>): AsyncGenerator<T> {
  let left = count;
  if (left <= 0) return;
  for await (const element of elements) {
    yield element;
    if (--left === 0) return;
  }
}
