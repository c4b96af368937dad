const WINDOW_SECONDS = 0.5;

/**
 * A rate as BullMQ's fixed window. A long window lets a burst through at its edges; a short one loses
 * throughput, since each begins only with its first job.
 */
export function rateWindow(perSecond: number): { max: number; durationMs: number } {
  const max = Math.max(1, Math.floor(perSecond * WINDOW_SECONDS));
  return { max, durationMs: Math.ceil((max / perSecond) * 1000) };
}
