/** Like Promise.all, but fails only once nothing is left running that could undo the caller's cleanup. */
export async function allEnded(work: Promise<unknown>[]): Promise<void> {
  for (const result of await Promise.allSettled(work)) {
    if (result.status === "rejected") throw result.reason;
  }
}
