import { tenants } from "./001-tenants.ts";
import { items } from "./002-items.ts";
import { objects } from "./003-objects.ts";
import { documents } from "./004-documents.ts";
import { ledger } from "./005-ledger.ts";
import { reconciliations } from "./006-reconciliations.ts";
import { monitoring } from "./007-monitoring.ts";
import { webhooks } from "./008-webhooks.ts";

/** In order. A released migration is never edited, and each must leave the previous release able to run. */
export const MIGRATIONS: Record<string, string> = {
  "001-tenants": tenants,
  "002-items": items,
  "003-objects": objects,
  "004-documents": documents,
  "005-ledger": ledger,
  "006-reconciliations": reconciliations,
  "007-monitoring": monitoring,
  "008-webhooks": webhooks,
};
