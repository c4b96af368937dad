import type { Route } from "../http/route.ts";
import { batchRoutes } from "./batches.ts";
import { billingRoutes } from "./billing.ts";
import { consoleRoutes } from "./console.ts";
import { erasureRoutes } from "./erasure.ts";
import { itemRoutes } from "./items.ts";
import { keyRoutes } from "./keys.ts";
import { monitoringRoutes } from "./monitoring.ts";
import { objectRoutes } from "./objects.ts";
import { withDescription } from "./openapi.ts";
import { presetRoutes } from "./presets.ts";
import { reconciliationRoutes } from "./reconciliations.ts";
import { submissionRoutes } from "./submissions.ts";
import { tenantRoutes } from "./tenants.ts";
import { uploadRoutes } from "./uploads.ts";
import { webhookRoutes } from "./webhooks.ts";

export const ROUTES: Route[] = withDescription([
  ...objectRoutes,
  ...submissionRoutes,
  ...uploadRoutes,
  ...batchRoutes,
  ...itemRoutes,
  ...presetRoutes,
  ...billingRoutes,
  ...tenantRoutes,
  ...keyRoutes,
  ...webhookRoutes,
  ...reconciliationRoutes,
  ...erasureRoutes,
  ...monitoringRoutes,
  ...consoleRoutes,
]);
