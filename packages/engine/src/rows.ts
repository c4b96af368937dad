import type { Draft, ItemBasics, Reason, TenantSettings, Warning } from "@penstock/contracts";

// The rows that the engine and the kinds hand to each other.

export interface TenantRow {
  id: string;
  settings: TenantSettings;
  secret: Buffer;
  createdAt: string;
  deletedAt: string | null;
}

export interface NewItem extends Pick<Draft, "ref" | "position" | "row" | "warnings"> {
  input: object;
  /** Items of one lane wait for the same thing, such as a host. An item without one can never run. */
  lane?: string;
  /** How much it holds in memory and asks of its lane, in units of about four bytes. */
  weight?: number;
  /** What is too large for `input`, and is handed to the kind's `saveContent`. */
  content?: string;
  /** Something that the request held has been masked, and must be stored nowhere. */
  masked?: boolean;
  /** Makes it `rejected`. */
  reason?: Reason;
}

export interface ItemRow extends Omit<ItemBasics, "traceId" | "warnings"> {
  seq: number;
  tenantId: string;
  warnings: Warning[] | null;
  input: object;
  result: object | null;
  /** What its kind's `itemDetails` read. */
  details: unknown;
}
