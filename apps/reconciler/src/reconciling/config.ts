import { StorageUrl } from "@penstock/storage";
import { Cron } from "croner";
import * as z from "zod";

const seconds = (fallback: number): z.ZodType<number> =>
  z.coerce.number().nonnegative().max(1e9).default(fallback);

const Schedule = z
  .string()
  .trim()
  .default("0 * * * *")
  .transform((pattern, context): Cron | undefined => {
    if (pattern === "off") return undefined;
    try {
      return new Cron(pattern, { utcOffset: 0 });
    } catch {
      context.addIssue('must be a cron pattern such as "0 * * * *", or "off"');
      return z.NEVER;
    }
  });

export const ReconcileEnv = z.object({
  PENSTOCK_STORAGE_URL: StorageUrl,
  PENSTOCK_RECONCILE_CRON: Schedule,
  PENSTOCK_ORPHAN_GRACE_SECONDS: seconds(3600),
  /** A run stops waiting for its repairs when none has ended for this long. */
  PENSTOCK_REPAIR_WAIT_SECONDS: seconds(60),
});
export type ReconcileEnv = z.infer<typeof ReconcileEnv>;
