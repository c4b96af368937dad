import type { Checks, Evidence } from "./check.ts";
import { ITEM_CHECKS } from "./items.ts";
import { MONEY_CHECKS } from "./money.ts";
import { OBJECT_CHECKS } from "./objects.ts";
import { DRAIN_CHECKS, REMAINS_CHECKS } from "./remains.ts";

const EXAMPLES = 5;

export const PROMISES: Checks = {
  ...ITEM_CHECKS,
  ...OBJECT_CHECKS,
  ...MONEY_CHECKS,
  ...DRAIN_CHECKS,
  ...REMAINS_CHECKS,
};

/** The promises that are broken, each with a few examples. */
export async function findBroken(evidence: Evidence, checks = PROMISES): Promise<Record<string, unknown[]>> {
  const broken: Record<string, unknown[]> = {};
  for (const [promise, search] of Object.entries(checks)) {
    const found = await search(evidence);
    if (found.length > 0) broken[promise] = found.slice(0, EXAMPLES);
  }
  return broken;
}
