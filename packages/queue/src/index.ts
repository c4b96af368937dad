export type { Gate, Gates, Metered, Permit, PermitUse } from "./gates.ts";
export { DEFAULT_THROTTLE_MS } from "./gates.ts";
export { openQueues, type Queues } from "./queues.ts";
export type { Job, NewJob } from "./tenant-queue.ts";
export type { Admission } from "./turns.ts";
