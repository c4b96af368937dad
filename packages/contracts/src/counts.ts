/** Changes the count under `key`. A count that reaches zero is deleted, so that idle tenants take no memory. */
export function addToCount(counts: Map<string, number>, key: string, change: number): void {
  const count = (counts.get(key) ?? 0) + change;
  if (count > 0) counts.set(key, count);
  else counts.delete(key);
}
