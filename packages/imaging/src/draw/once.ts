/** Returns a function that runs `make` once for each key, and gives later callers the first one's result. */
export function oncePerKey<T>(): (key: unknown, make: () => T) => T {
  const made = new Map<string, T>();
  return (key, make) => {
    const id = JSON.stringify(key);
    const value = made.get(id) ?? make();
    made.set(id, value);
    return value;
  };
}
