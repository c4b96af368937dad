import type { Kind } from "@penstock/contracts";
import type { Load } from "../load.ts";
import type { Rig } from "../rig.ts";

export interface Evidence extends Rig {
  load: Load;
  /** The kinds whose workers the fault killed or suspended. */
  loses: Kind[];
}

/** Each promise, with a search for what breaks it. */
export type Checks = Record<string, (evidence: Evidence) => Promise<unknown[]> | unknown[]>;

export const rowsOf =
  (query: string): Checks[string] =>
  ({ sql }) =>
    sql(query);

/** The rows that only one of two queries gives. */
export const differences = (left: string, right: string): Checks[string] =>
  rowsOf(`((${left}) except all (${right})) union all ((${right}) except all (${left}))`);
