/** A time limit whose clock can be stopped for a while. */
export interface Deadline {
  passed: Promise<undefined>;
  /** Stops the clock until `wait` has settled. */
  pauseFor(wait: Promise<void>): Promise<void>;
  clear(): void;
}

export function startDeadline(timeoutMs: number): Deadline {
  let pass = (): void => {};
  const passed = new Promise<undefined>((resolve) => {
    pass = () => resolve(undefined);
  });
  let timer = setTimeout(pass, timeoutMs);
  let endsAt = performance.now() + timeoutMs;
  let cleared = false;
  return {
    passed,
    pauseFor(wait) {
      clearTimeout(timer);
      const leftMs = Math.max(1, endsAt - performance.now());
      return wait.finally(() => {
        endsAt = performance.now() + leftMs;
        if (!cleared) timer = setTimeout(pass, leftMs);
      });
    },
    clear() {
      cleared = true;
      clearTimeout(timer);
    },
  };
}
