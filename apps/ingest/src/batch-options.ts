import { type BatchOptions, BUILTIN_PROFILE } from "@penstock/contracts";
import { findPreset, type NewBatch, type Queryable, type TenantRow } from "@penstock/db";
import { ApiError } from "./http/problems.ts";

/** Fills in a request's defaults, and checks that the tenant has what it names. */
export async function resolveBatchOptions(
  db: Queryable,
  tenant: TenantRow,
  options: BatchOptions & { filename?: string },
): Promise<NewBatch> {
  const { kind, filename } = options;
  if (kind === "thumbnail") {
    const name = options.preset ?? "default";
    const preset = await findPreset(db, tenant.id, name);
    if (!preset) throw new ApiError(422, "unknown_preset", `There is no preset "${name}".`);
    return { tenantId: tenant.id, kind, filename, preset: name, variants: preset.variants };
  }

  const profile = options.profile ?? tenant.settings.profile;
  const allowed = new Set([BUILTIN_PROFILE, tenant.settings.profile, ...tenant.settings.profiles]);
  if (!allowed.has(profile)) {
    const detail = `This tenant may use ${[...allowed].join(", ")}. To use "${profile}", add it to the tenant's \`profiles\`.`;
    throw new ApiError(403, "profile_not_allowed", detail);
  }
  return {
    tenantId: tenant.id,
    kind,
    filename,
    profile,
    instructions: options.instructions?.trim() || undefined,
  };
}
