/** Works out the first element now, and gives a generator of all of them. */
export async function begun<T>(elements: AsyncGenerator<T>): Promise<AsyncGenerator<T>> {
  const head = await elements.next();
  return (async function* () {
    if (!head.done) yield head.value;
    yield* elements;
  })();
}
