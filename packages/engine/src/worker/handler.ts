import type { StageTimer } from "@penstock/contracts";
import type { Queryable, Sql } from "@penstock/postgres";
import type { Job, Permit, Slot } from "@penstock/queue";
import type { RunningItem } from "../attempts/attempts.ts";
import type { Ended, Outcome } from "../attempts/outcome.ts";
import type { BatchSetup } from "../batches/batches.ts";
import type { NamedKind } from "../kind.ts";

/** `Options` are the batch's, and `Columns` is what the handler's `columns` read. */
export interface RunningAttempt<Options = object, Columns = object> {
  item: RunningItem & Columns;
  batch: BatchSetup & Options;
  /** From `admit`. It is released after the attempt, if the handler has not done so. */
  permit: Permit | undefined;
  slot: Slot;
  /** Whether its batch is small, and so goes ahead of the tenant's backlog. */
  small: boolean;
  /** Aborts when the item is cancelled, rescue has ended the attempt, or the worker cannot wait any longer to stop. */
  signal: AbortSignal;
  /** Aborts for the same causes, but for a cancel that is no part of an erasure. Until then, paid work may finish. */
  urgentSignal: AbortSignal;
  stage: StageTimer;
  /** Resolves once the attempt's end is on record: to how it ended, or to undefined if rescue had ended it first. */
  ended: Promise<Ended | undefined>;
}

/** `effect` is what `commit` needs to write along with the outcome. */
export type Handled<Effect> = Outcome & { effect?: Effect };

/** All that one kind of worker supplies. */
export interface Handler<Options = object, Columns = object, Effect = unknown> extends NamedKind<Options> {
  /** What this process can do, in its kind's own terms. Others read it in the worker's row. */
  abilities?: object;
  /** What to read from the item `i` when its attempt starts. */
  columns: Sql;
  /** How long running attempts get to finish when the worker is asked to stop. */
  drainMs: number;
  /** How many attempts may go on after they have left their slots. None by default. */
  overflow?: number;
  /** Decides whether a job may start now. Waiting here changes nothing about its item. */
  admit(tenantId: string, job: Job): Promise<Permit | { waitMs: number } | undefined>;
  run(attempt: RunningAttempt<Options, Columns>): Promise<Handled<Effect>>;
  /**
   * Writes effects in the transaction that ends their attempts. Gives, for each, an outcome to record
   * instead if it can no longer be committed.
   */
  commit?(tx: Queryable, effects: Effect[]): Promise<(Outcome | undefined)[]>;
  close(): Promise<void>;
}
