import type {
  ApiKey,
  Call,
  CallOutcome,
  Finding,
  NewApiKey,
  NewTenant,
  ReconcileRequest,
  Reconciliation,
  SavedTenant,
  Statement,
  Tenant,
  TenantSettingsInput,
} from "@penstock/contracts";
import { type List, list, nothing } from "./answers.ts";
import { route, type Transport } from "./transport.ts";

const POLL_MS = 200;

/** What only the admin key can do. */
export const adminRoutes = (api: Transport) => ({
  tenants: {
    create: (tenant: NewTenant): Promise<SavedTenant> =>
      api.json({ method: "POST", path: "/v1/tenants", json: tenant }),
    list: (): List<Tenant> => list(api, "/v1/tenants"),
    get: (id: string): Promise<Tenant> => api.json({ path: route`/v1/tenants/${id}` }),
    /** Merges deeply into the tenant's settings. */
    update: (id: string, settings: TenantSettingsInput): Promise<SavedTenant> =>
      api.json({ method: "PATCH", path: route`/v1/tenants/${id}`, json: settings }),
    /** Erases the tenant, but not its ledger. If that takes more than ten seconds it goes on: ask again to see it end. */
    remove: (id: string): Promise<{ erased: boolean }> =>
      api.send({ method: "DELETE", path: route`/v1/tenants/${id}` }, async (response) => {
        await response.arrayBuffer();
        return { erased: response.status !== 202 };
      }),
    /** A statement per tenant, without days and batches. */
    usage: (month?: string): List<Statement> => list(api, "/v1/usage/tenants", { month }),
  },
  keys: {
    create: (tenantId: string): Promise<NewApiKey> =>
      api.json({ method: "POST", path: route`/v1/tenants/${tenantId}/keys` }),
    list: (tenantId: string): List<ApiKey> => list(api, route`/v1/tenants/${tenantId}/keys`),
    revoke: (tenantId: string, keyId: string): Promise<void> =>
      nothing(api, { method: "DELETE", path: route`/v1/tenants/${tenantId}/keys/${keyId}` }),
  },
  calls: {
    list: (filter?: { outcome?: CallOutcome | undefined; tenant?: string | undefined }): List<Call> =>
      list(api, "/v1/calls", filter),
    /** Gives an `unknown` call's hold back to the budget. */
    release: (id: string, reason: string): Promise<Call> =>
      api.json({ method: "POST", path: route`/v1/calls/${id}/release`, json: { reason } }),
  },
  reconciliations: {
    /** Answers at once, with a report that is still `running`. */
    start: (request: ReconcileRequest = {}): Promise<Reconciliation> =>
      api.json({ method: "POST", path: "/v1/reconciliations", json: request }),
    /** Newest first, each with its first findings. */
    list: (): List<Reconciliation> => list(api, "/v1/reconciliations"),
    get: (id: string): Promise<Reconciliation> => api.json({ path: route`/v1/reconciliations/${id}` }),
    /** Resolves once the run has finished or failed. */
    async wait(id: string, onProgress?: (report: Reconciliation) => void): Promise<Reconciliation> {
      for (;;) {
        const report = await api.json<Reconciliation>({ path: route`/v1/reconciliations/${id}` });
        if (report.status !== "running") return report;
        onProgress?.(report);
        await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      }
    },
    /** Every object that is known to be missing or damaged. */
    unrestored: (): List<Finding> => list(api, "/v1/unrestored"),
  },
});
