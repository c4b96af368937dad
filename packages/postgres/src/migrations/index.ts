import { tenants } from "./001-tenants.ts";
import { items } from "./002-items.ts";
import { objects } from "./003-objects.ts";
import { documents } from "./004-documents.ts";
import { ledger } from "./005-ledger.ts";
import { reconciliations } from "./006-reconciliations.ts";
import { monitoring } from "./007-monitoring.ts";
import { webhooks } from "./008-webhooks.ts";
import { copyDepths, kinds } from "./009-kinds.ts";
import { outboxFailures } from "./011-outbox-failures.ts";
import { providerHealth } from "./012-provider-health.ts";
import { repairRequests } from "./013-repair-requests.ts";
import { maskRefs } from "./014-mask-refs.ts";
import { deletes } from "./015-deletes.ts";

export type Migration =
  /** Statements that run as one transaction. Its locks stop the services, so it must not read a large table. */
  | string
  /** An index on a table that exists already. It is built while writes go on. */
  | { index: string; on: string }
  /**
   * A statement that changes one page of rows, and is safe to repeat. It gets null as `$1`, and then the text that
   * it last returned as `cursor`, until it returns none.
   */
  | { backfill: string };

/** In order. A released migration is never edited, and each must leave the previous release able to run. */
export const MIGRATIONS: Record<string, Migration> = {
  "001-tenants": tenants,
  "002-items": items,
  "003-objects": objects,
  "004-documents": documents,
  "005-ledger": ledger,
  "006-reconciliations": reconciliations,
  "007-monitoring": monitoring,
  "008-webhooks": webhooks,
  "009-kinds": kinds,
  "010-copy-depths": copyDepths,
  "011-outbox-failures": outboxFailures,
  "012-provider-health": providerHealth,
  "013-repair-requests": repairRequests,
  "014-mask-refs": maskRefs,
  "015-deletes": deletes,
};
