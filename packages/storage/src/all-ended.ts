/** Like Promise.all, but it waits for all the work before it throws, so that none runs after the caller cleans up. */
export async function allEnded(work: Promise<unknown>[]): Promise<void> {
  for (const result of await Promise.allSettled(work)) {
    if (result.status === "rejected") throw result.reason;
  }
}
