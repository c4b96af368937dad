import { BUILTIN_PROFILE, type RequestResult, refuse, type TenantSettings } from "@penstock/contracts";
import { findTenants } from "@penstock/engine";
import { type Queryable, sql } from "@penstock/postgres";

export function allowedProfiles({
  profile,
  profiles,
}: Pick<TenantSettings, "profile" | "profiles">): string[] {
  return [...new Set([BUILTIN_PROFILE, profile, ...profiles])];
}

export function checkProfile(settings: TenantSettings, profile: string): RequestResult<undefined> {
  const allowed = allowedProfiles(settings);
  if (allowed.includes(profile)) return { ok: true, value: undefined };
  const message = `This tenant may use ${allowed.join(", ")}. To use "${profile}", add it to the tenant's \`profiles\`.`;
  return refuse("profile_not_allowed", message);
}

/** One list for each tenant, in order. */
export async function findAllowedProfiles(db: Queryable, tenantIds: string[]): Promise<string[][]> {
  const tenants = await findTenants(db, sql`where id = any(${tenantIds})`);
  const allowed = new Map(tenants.map(({ id, settings }) => [id, allowedProfiles(settings)]));
  return tenantIds.map((id) => allowed.get(id) ?? []);
}

/** The profiles that may stand in for this one, in order. Those that the tenant may not use are passed over. */
export function fallbacksOf(
  profile: string,
  allowed: string[],
  fallbackOf: (profile: string) => string | null | undefined,
): string[] {
  const chain = [profile];
  // Each worker's file has no cycle, but those of two workers together can.
  for (let next = fallbackOf(profile); next && !chain.includes(next); next = fallbackOf(next))
    chain.push(next);
  return chain.slice(1).filter((name) => allowed.includes(name));
}
