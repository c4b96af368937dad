import type { ItemState, Kind, Reason, StageTimer } from "@penstock/contracts";
import type { BatchOrders, Queryable, RunningItem } from "@penstock/db";
import type { Job, Permit } from "@penstock/queue";
import type { Outcome } from "./outcome.ts";

export interface Ended {
  state: ItemState;
  reason: Reason | undefined;
}

export interface RunningAttempt {
  item: RunningItem;
  batch: BatchOrders;
  /** From `admit`. It is released after the attempt, if the handler has not done so. */
  permit: Permit | undefined;
  /** Aborts when the item is cancelled, the attempt is fenced off, or the worker cannot wait any longer to stop. */
  signal: AbortSignal;
  stage: StageTimer;
  /** Resolves once the attempt's end is on record: to how it ended, or to undefined if it was fenced off. */
  ended: Promise<Ended | undefined>;
}

/** `effect` is what `commit` needs to write along with the outcome. */
export type Handled<Effect> = Outcome & { effect?: Effect };

/** All that one kind of worker supplies. */
export interface Handler<Effect = never> {
  kind: Kind;
  /** How long running attempts get to finish when the worker is asked to stop. */
  drainMs: number;
  /** Decides whether a job may start now. Waiting here changes nothing about its item. */
  admit(tenantId: string, job: Job): Promise<Permit | { waitMs: number } | undefined>;
  run(attempt: RunningAttempt): Promise<Handled<Effect>>;
  /**
   * Writes effects in the transaction that ends their attempts. Gives, for each, an outcome to record
   * instead if it can no longer be committed.
   */
  commit?(tx: Queryable, effects: Effect[]): Promise<(Outcome | undefined)[]>;
  /** How long the end of an attempt may wait for others, to share their statement. */
  lingerMs?(tenantId: string): number;
  close(): Promise<void>;
}
