import { FIRST_SETTINGS, TenantSettings } from "@penstock/contracts";
import { deepmergeCustom } from "deepmerge-ts";

// During an upgrade a newer replica may store settings that this one does not know. They are kept, and never shown.

type Tree = Record<string, unknown>;

const DEFAULTS = TenantSettings.parse({});
const merge = deepmergeCustom({ mergeArrays: false });
const isTree = (value: unknown): value is Tree => value?.constructor === Object;

/** Divides settings into those whose names `pattern` has, at every depth, and the others. */
function divide(settings: Tree, pattern: Tree): [named: Tree, others: Tree] {
  const [named, others]: [Tree, Tree] = [{}, {}];
  for (const [name, value] of Object.entries(settings)) {
    const inner = pattern[name];
    if (isTree(value) && isTree(inner)) [named[name], others[name]] = divide(value, inner);
    else (inner === undefined ? others : named)[name] = value;
  }
  return [named, others];
}

/** A tenant's settings as they are stored, in `tenants` and in `later_settings`. */
export interface StoredSettings {
  first: Tree;
  later: Tree | null;
}

export function readSettings({ first, later }: StoredSettings): TenantSettings {
  return divide(merge(DEFAULTS, later ?? {}, first), DEFAULTS)[0] as TenantSettings;
}

/** Merges `changes` in. Throws a ZodError if the result is not valid. */
export function changeSettings(stored: StoredSettings, changes: Tree): StoredSettings {
  const known = TenantSettings.parse(merge(readSettings(stored), changes));
  const [first, later] = divide(merge(stored.later ?? {}, known), FIRST_SETTINGS);
  return { first, later };
}
