import type { Tenant } from "@penstock/contracts";
import { adminRoutes } from "./admin-routes.ts";
import { monitoringRoutes } from "./monitoring-routes.ts";
import { submitting } from "./submitting.ts";
import { tenantRoutes } from "./tenant-routes.ts";
import { type ClientOptions, createTransport } from "./transport.ts";

export interface Identity {
  admin: boolean;
  tenant: Tenant | null;
}

/** Each method is declared once, with its types, where it is implemented. */
type TenantCalls = ReturnType<typeof submitting> & ReturnType<typeof tenantRoutes>;
type OperatorCalls = ReturnType<typeof adminRoutes> & ReturnType<typeof monitoringRoutes>;

export interface Client extends TenantCalls, OperatorCalls {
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
