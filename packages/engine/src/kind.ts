import type {
  Batch,
  BatchOptions,
  Draft,
  ExpiredCounts,
  Item,
  Kind,
  RequestResult,
  Warning,
} from "@penstock/contracts";
import type { Cell } from "@penstock/intake/csv";
import { type Database, join, type Queryable, type Sql, sql } from "@penstock/postgres";
import type { Duty, Log } from "@penstock/service";
import type { Backend } from "./backend.ts";
import type { Discrepancy } from "./reconciliation/audit.ts";
import type { Report } from "./reconciliation/report.ts";
import type { StartedRun } from "./reconciliation/runs.ts";
import type { ItemRow, NewItem, TenantRow } from "./rows.ts";

/** What a kind's worker and its KindOfWork both have. */
export interface NamedKind<Options = object> {
  name: Kind;
  /** Counts an event of a batch's items in metrics of the kind's own. */
  countItems?(options: Options, count: number, labels: Record<string, string>): void;
}

/** The columns of a results CSV that depend on the kind. */
export interface ExportColumns<Row> {
  /** The `url` cell: where the item came from, in a form that can be imported again. */
  source(row: Row): string | null;
  names: string[];
  cells(row: Row): Cell[];
}

/**
 * All that the engine needs to know about one kind of work, besides its worker's Handler. `Options` are columns of
 * `batches` that belong to the kind. `Row` is an item with the kind's own `input`, `result` and `details`.
 */
export interface KindOfWork<Options = object, Row = ItemRow> extends NamedKind<Options> {
  /** Gives a new tenant whatever it starts with. */
  setUpTenant?(tx: Queryable, tenantId: string): Promise<void>;
  /** Names the settings that are valid, and yet will not work now. */
  warnOfSettings?(db: Queryable, tenant: TenantRow): Promise<Warning[]>;

  /** Fills in a request's defaults, and checks that the tenant may use what it names. */
  resolveOptions(db: Queryable, tenant: TenantRow, asked: BatchOptions): Promise<RequestResult<Options>>;
  toItems(db: Queryable, tenant: TenantRow, options: Options, drafts: Draft[]): Promise<NewItem[]>;
  /** Stores the `content` of a page of new items, in the transaction that inserts them. */
  saveContent?(tx: Queryable, tenantId: string, items: { id: string; content: string }[]): Promise<void>;
  /** Runs in the transaction that makes a batch visible, if intake has rejected any of its items. */
  recordRejected?(tx: Queryable, batchId: string): Promise<void>;
  /** Makes blocked items pending where their cause has gone. `retried` is a batch that a person has asked for again. */
  unblock?(db: Database, tenantId?: string, retried?: Batch): Promise<void>;
  /** Checks that the tenant may still use what the batch names. */
  checkRetry?(tenant: TenantRow, batch: Batch): RequestResult<undefined>;

  /** A json expression over the batch `b`, which `viewBatch` is given. */
  batchDetails: Sql;
  viewBatch(details: unknown): Partial<Batch>;
  /** A json expression over the item `i`, which becomes its row's `details`. */
  itemDetails: Sql;
  viewItem(row: Row, objectsUrl: string): Partial<Item>;
  exportColumns(options: Options, objectsUrl: string): ExportColumns<Row>;

  /** Whether erasing a ref also takes its items in batches that are still loading. */
  erasesWhileLoading?: boolean;
  /** The fields of `input` that an erased item keeps. */
  inputKeptOnErasure?: string[];
  /** Deletes the rows that belong to these items alone, when they are erased or deleted. */
  deleteContent?(tx: Queryable, itemIds: string[]): Promise<void>;
  /** Lets go of what erased items may share with others. The engine then blanks them, in the same transaction. */
  releaseShared?(tx: Queryable, tenant: TenantRow, itemIds: string[]): Promise<void>;
  /** Deletes what an erasure has left to do outside Postgres. */
  finishErasure?(engine: Engine, tenantId: string): Promise<void>;
  /** Deletes all that is left of a tenant whose items are gone. Must be safe to repeat. */
  eraseTenant?(reconciler: Reconciler, tenantId: string): Promise<void>;

  /** Starts the kind's own background work in the reconciler. */
  startDuties?(reconciler: Reconciler): Promise<Duty>;
  // A reconciliation takes these four steps in order, each for every kind.
  prepareRun?(reconciler: Reconciler, run: StartedRun): Promise<void>;
  expire?(reconciler: Reconciler, tenant: TenantRow, dryRun: boolean): Promise<ExpiredCounts>;
  audit?(reconciler: Reconciler): AsyncIterable<Discrepancy[]>;
  repair?(reconciler: Reconciler, run: StartedRun, report: Report): Promise<void>;
}

/** A backend that knows every kind of work. A missing kind fails to compile. */
export interface Engine extends Omit<Backend, "close"> {
  kinds: Record<Kind, KindOfWork>;
}

/** What reading batches and items takes. */
export type Records = Pick<Engine, "db" | "kinds">;

/** What the reconciler's duties are handed. */
export interface Reconciler extends Engine {
  log: Log;
  /** Aborts when the service stops, or when this replica has lost the lock on its work. */
  signal: AbortSignal;
}

/** The expression that belongs to the row's `kind`. */
export function detailsByKind({ kinds }: Records, kind: Sql, field: "batchDetails" | "itemDetails"): Sql {
  const cases = Object.values(kinds).map((each) => sql`when ${each.name} then ${each[field]}`);
  return sql`case ${kind} ${join(cases, " ")} end`;
}
