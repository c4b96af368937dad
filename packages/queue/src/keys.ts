import type { Kind } from "@penstock/contracts";

// Every name that Penstock uses in Redis. BullMQ names a queue's own keys below PREFIX and the queue's name.

export const PREFIX = "penstock";

export const queueName = (kind: Kind, tenantId: string): string => `${kind}.${tenantId}`;

/** With a tenant's id and ":wait" after it, the key of that tenant's waiting jobs. */
export const queueKeyStem = (kind: Kind): string => `${PREFIX}:${queueName(kind, "")}`;

/** What BullMQ keeps of a queue that holds no job. */
export const emptyQueueKeys = (kind: Kind, tenantId: string): string[] =>
  ["meta", "id", "pc", "events", "marker", "stalled"].map(
    (name) => `${queueKeyStem(kind)}${tenantId}:${name}`,
  );

/** Names the primary that was last filled from Postgres. Release 0.1.0 keeps another value under `penstock:restored`. */
export const RESTORED_KEY = `${PREFIX}:primary:restored`;

/** Is written only to see whether Redis takes writes, and expires at once. */
export const WRITE_TEST_KEY = `${PREFIX}:write-test`;

export const readySetKeys = (kind: Kind): [turns: string, versions: string, clock: string] => [
  `${PREFIX}:ready:${kind}:turns`,
  `${PREFIX}:ready:${kind}:versions`,
  `${PREFIX}:ready:${kind}:clock`,
];

export const wakeChannel = (kind: Kind): string => `${PREFIX}:ready:${kind}:wake`;

export const gateKeys = (gate: string): [state: string, permits: string, line: string, deadlines: string] => [
  `${PREFIX}:gate:${gate}:state`,
  `${PREFIX}:gate:${gate}:permits`,
  `${PREFIX}:gate:${gate}:line`,
  `${PREFIX}:gate:${gate}:deadlines`,
];
