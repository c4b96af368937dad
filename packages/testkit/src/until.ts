import { setTimeout as sleep } from "node:timers/promises";

/** Looks until `look` gives something truthy, and returns that. For what sends no signal, such as a row in Postgres. */
export async function until<T>(
  what: string,
  look: () => T | Promise<T>,
  timeoutMs = 45_000,
): Promise<Exclude<NonNullable<T>, false>> {
  const since = Date.now();
  for (;;) {
    const seen = await look();
    if (seen) return seen as Exclude<NonNullable<T>, false>;
    const waitedMs = Date.now() - since;
    if (waitedMs > timeoutMs) throw new Error(`gave up waiting for ${what}`);
    // A long wait looks less often, which leaves the cores to the tests that run beside it.
    await sleep(waitedMs < 2000 ? 25 : 100);
  }
}
