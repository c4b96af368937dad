import { type ApiKey, type QueueLimits, type SavedTenant, type Tenant, TenantId } from "@penstock/contracts";
import { checked, UsageError } from "../failures.ts";
import { type Globals, tenantOf } from "../globals.ts";
import { isSetting, readSettings, type SettingFlags } from "../inputs/settings.ts";
import { asOperator } from "../session.ts";
import { describeBudget, time } from "../terminal/format.ts";
import { note, print, printJson, printResult, warn } from "../terminal/output.ts";
import { type Column, printList } from "../terminal/table.ts";
import { toJson } from "../terminal/text.ts";

const pace = ({ perSecond, concurrency }: QueueLimits): string => `${perSecond}/s, ${concurrency} at once`;

const TENANT_COLUMNS: Column<Tenant>[] = [
  { title: "tenant", cell: ({ id }) => id },
  { title: "thumbnails", cell: ({ limits }) => pace(limits.thumbnail) },
  { title: "summaries", cell: ({ limits }) => pace(limits.summary) },
  { title: "profile", cell: ({ profile }) => profile },
  { title: "budget", cell: ({ budget }) => describeBudget(budget) },
];

const KEY_COLUMNS: Column<ApiKey>[] = [
  { title: "key id", cell: ({ id }) => id },
  { title: "starts with", cell: ({ prefix }) => prefix },
  { title: "created", cell: ({ createdAt }) => time(createdAt) },
  { title: "revoked", cell: ({ revokedAt }) => (revokedAt ? time(revokedAt) : "") },
];

function assignments(value: unknown, path: string[] = []): string[] {
  if (typeof value !== "object" || !value || Array.isArray(value))
    return [`${path.join(".")}=${toJson(value)}`];
  return Object.entries(value).flatMap(([name, inner]) => assignments(inner, [...path, name]));
}

/** Prints the settings in the form that `tenants set` takes. */
function printTenant(globals: Globals, tenant: Tenant & Partial<SavedTenant>): void {
  const { id, createdAt, warnings, ...settings } = tenant;
  printResult(
    globals,
    tenant,
    `Tenant ${id}, created ${time(createdAt)}`,
    ...assignments(settings).map((line) => `  ${line}`),
  );
  warn(warnings);
}

/** Splits the words into the tenant's id and its settings. Without an id among them, --tenant gives it. */
function splitId(words: string[], globals: Globals): [string, string[]] {
  const [head, ...rest] = words;
  const named = head !== undefined && !isSetting(head);
  return [checked(TenantId, named ? head : tenantOf(globals), "the tenant's id"), named ? rest : words];
}

export async function createTenant(words: string[], options: Globals & SettingFlags): Promise<void> {
  const [id, rest] = splitId(words, options);
  if (rest === words && !options.tenant) throw new UsageError("Name the tenant: penstock tenants create ID");
  const settings = await readSettings(rest, options);
  return asOperator(options, async (client) =>
    printTenant(options, await client.tenants.create({ ...settings, id })),
  );
}

export async function setTenant(words: string[], options: Globals & SettingFlags): Promise<void> {
  const [id, rest] = splitId(words, options);
  const settings = await readSettings(rest, options);
  if (Object.keys(settings).length === 0) throw new UsageError("Name a setting, such as --per-second 20.");
  return asOperator(options, async (client) =>
    printTenant(options, await client.tenants.update(id, settings)),
  );
}

export function getTenant(id: string | undefined, globals: Globals): Promise<void> {
  return asOperator(globals, async (client) => {
    const own = id ? null : (await client.me()).tenant;
    printTenant(globals, own ?? (await client.tenants.get(id ?? tenantOf(globals))));
  });
}

export function listTenants(globals: Globals): Promise<void> {
  return asOperator(globals, (client) =>
    printList(globals, client.tenants.list(), TENANT_COLUMNS, "There are no tenants."),
  );
}

export function deleteTenant(id: string, globals: Globals): Promise<void> {
  return asOperator(globals, async (client) => {
    if (!(await client.tenants.remove(id)).erased) {
      note(
        `${id} is locked out. Waiting for the reconciler to erase its data, which goes on without this command.`,
      );
      while (!(await client.tenants.remove(id)).erased);
    }
    printResult(globals, { id, erased: true }, `Erased the tenant ${id}. Its ledger stays.`);
  });
}

export function createKey(tenant: string | undefined, globals: Globals): Promise<void> {
  return asOperator(globals, async (client) => {
    const key = await client.keys.create(tenant ?? tenantOf(globals));
    if (globals.json) return printJson(key);
    note(`Key ${key.id} for ${tenant ?? tenantOf(globals)}. It is shown only this once:`);
    print(key.key);
  });
}

export function listKeys(tenant: string | undefined, globals: Globals): Promise<void> {
  return asOperator(globals, (client) =>
    printList(globals, client.keys.list(tenant ?? tenantOf(globals)), KEY_COLUMNS, "There are no keys."),
  );
}

export function revokeKey(tenant: string | undefined, id: string, globals: Globals): Promise<void> {
  return asOperator(globals, async (client) => {
    await client.keys.revoke(tenant ?? tenantOf(globals), id);
    printResult(globals, { id, revoked: true }, `Revoked the key ${id}.`);
  });
}
