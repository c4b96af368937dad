import type {
  ApiKey,
  Call,
  CallOutcome,
  Finding,
  NewApiKey,
  NewTenant,
  ReconcileRequest,
  Reconciliation,
  Statement,
  Tenant,
  TenantSettingsInput,
} from "@penstock/contracts";
import { type List, list, nothing } from "./answers.ts";
import { route, type Transport } from "./transport.ts";

const POLL_MS = 200;

/** What only the admin key can do. */
export interface AdminRoutes {
  tenants: {
    create(tenant: NewTenant): Promise<Tenant>;
    list(): List<Tenant>;
    get(id: string): Promise<Tenant>;
    /** Merges deeply into the tenant's settings. */
    update(id: string, settings: TenantSettingsInput): Promise<Tenant>;
    /** Erases the tenant, but not its ledger. If that takes more than ten seconds it goes on: ask again to see it end. */
    remove(id: string): Promise<{ erased: boolean }>;
    /** A statement per tenant, without days and batches. */
    usage(month?: string): List<Statement>;
  };
  keys: {
    create(tenantId: string): Promise<NewApiKey>;
    list(tenantId: string): List<ApiKey>;
    revoke(tenantId: string, keyId: string): Promise<void>;
  };
  calls: {
    list(filter?: { outcome?: CallOutcome | undefined; tenant?: string | undefined }): List<Call>;
    /** Gives an `unknown` call's hold back to the budget. */
    release(id: string, reason: string): Promise<Call>;
  };
  reconciliations: {
    /** Answers at once, with a report that is still `running`. */
    start(request?: ReconcileRequest): Promise<Reconciliation>;
    /** Newest first, each with its first findings. */
    list(): List<Reconciliation>;
    get(id: string): Promise<Reconciliation>;
    /** Resolves once the run has finished or failed. */
    wait(id: string, onProgress?: (report: Reconciliation) => void): Promise<Reconciliation>;
    /** Every object that is known to be missing or damaged. */
    unrestored(): List<Finding>;
  };
}

export function adminRoutes(transport: Transport): AdminRoutes {
  const { json } = transport;
  return {
    tenants: {
      create: (tenant) => json({ method: "POST", path: "/v1/tenants", json: tenant }),
      list: () => list(transport, "/v1/tenants"),
      get: (id) => json({ path: route`/v1/tenants/${id}` }),
      update: (id, settings) => json({ method: "PATCH", path: route`/v1/tenants/${id}`, json: settings }),
      remove: (id) =>
        transport.send({ method: "DELETE", path: route`/v1/tenants/${id}` }, async (response) => {
          await response.arrayBuffer();
          return { erased: response.status !== 202 };
        }),
      usage: (month) => list(transport, "/v1/usage/tenants", { month }),
    },
    keys: {
      create: (tenantId) => json({ method: "POST", path: route`/v1/tenants/${tenantId}/keys` }),
      list: (tenantId) => list(transport, route`/v1/tenants/${tenantId}/keys`),
      revoke: (tenantId, keyId) =>
        nothing(transport, { method: "DELETE", path: route`/v1/tenants/${tenantId}/keys/${keyId}` }),
    },
    calls: {
      list: (filter) => list(transport, "/v1/calls", filter),
      release: (id, reason) =>
        json({ method: "POST", path: route`/v1/calls/${id}/release`, json: { reason } }),
    },
    reconciliations: {
      start: (request = {}) => json({ method: "POST", path: "/v1/reconciliations", json: request }),
      list: () => list(transport, "/v1/reconciliations"),
      get: (id) => json({ path: route`/v1/reconciliations/${id}` }),
      async wait(id, onProgress) {
        for (;;) {
          const report = await json<Reconciliation>({ path: route`/v1/reconciliations/${id}` });
          if (report.status !== "running") return report;
          onProgress?.(report);
          await new Promise((resolve) => setTimeout(resolve, POLL_MS));
        }
      },
      unrestored: () => list(transport, "/v1/unrestored"),
    },
  };
}
