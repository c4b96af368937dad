import type { Tenant } from "@penstock/contracts";
import { type AdminRoutes, adminRoutes } from "./admin-routes.ts";
import { type MonitoringRoutes, monitoringRoutes } from "./monitoring-routes.ts";
import { type Submitting, submitting } from "./submitting.ts";
import { type TenantRoutes, tenantRoutes } from "./tenant-routes.ts";
import { type ClientOptions, createTransport } from "./transport.ts";

export interface Identity {
  admin: boolean;
  tenant: Tenant | null;
}

export interface Client extends Submitting, TenantRoutes, AdminRoutes, MonitoringRoutes {
  /** Whose key this is. Also the quick way to check an address, since it does not wait long for an answer. */
  me(): Promise<Identity>;
}

const IDENTITY_TIMEOUT_MS = 5000;

export function createClient(options: ClientOptions): Client {
  const transport = createTransport(options);
  return {
    me: () => transport.json({ path: "/v1/me", timeoutMs: IDENTITY_TIMEOUT_MS }),
    ...submitting(transport),
    ...tenantRoutes(transport),
    ...adminRoutes(transport),
    ...monitoringRoutes(transport),
  };
}
