export { InvalidRedisUrl } from "./address.ts";
export { DEFAULT_THROTTLE_MS, type Gates, type Permit, type PermitUse } from "./gates.ts";
export { openQueues, type Queues } from "./queues.ts";
export type { Slot } from "./slots.ts";
export type { Job, NewJob } from "./tenant-queue.ts";
export type { Clearance } from "./turns.ts";
