import { TenantSettings, type TenantSettingsInput, Webhook } from "@penstock/contracts";
import { deepmergeCustom } from "deepmerge-ts";
import { checked, UsageError } from "../failures.ts";
import { readJsonArgument } from "./json-argument.ts";

/** The settings that each flag sets. */
const FLAG_PATHS = {
  perSecond: ["limits.thumbnail.perSecond", "limits.summary.perSecond"],
  concurrency: ["limits.thumbnail.concurrency", "limits.summary.concurrency"],
  maxOutstanding: ["limits.maxOutstanding"],
  budgetUsd: ["budget.usd"],
  budgetTokens: ["budget.tokens"],
  profile: ["profile"],
  profiles: ["profiles"],
};

export type SettingFlags = Partial<Record<keyof typeof FLAG_PATHS, string>>;

const ASSIGNMENT = /^([\w.]+)=(.*)$/s;
const TEXT_SETTING = /(^profile|\.owner|\.reason|\.url|\.secret)$/;
const merge = deepmergeCustom({ mergeArrays: false });

function settingValue(path: string, text: string): unknown {
  if (path === "profiles") return text.match(/[^\s,[\]"]+/g) ?? [];
  if (text === "null" || text === "none") return null;
  return !TEXT_SETTING.test(path) && /^-?(\d+\.?\d*|\.\d+)$/.test(text) ? Number(text) : text;
}

function nested(path: string, text: string): unknown {
  return path.split(".").reduceRight((value, name) => ({ [name]: value }), settingValue(path, text));
}

const SomeSettings = TenantSettings.extend({ webhook: Webhook.partial().nullish() });

/** Whether a word on the command line is a setting, and so not a tenant's id. */
export function isSetting(word: string): boolean {
  return word === "-" || /[={./]/.test(word);
}

/** Only the settings that were given: `path=value` words and JSON in their order, and then the flags. */
export async function readSettings(words: string[], flags: SettingFlags): Promise<TenantSettingsInput> {
  const parts: unknown[] = [];
  for (const word of words) {
    const [, path, text = ""] = ASSIGNMENT.exec(word) ?? [];
    if (!isSetting(word))
      throw new UsageError(`Write a setting as path=value, such as budget.usd=50, not: ${word}`);
    parts.push(path ? nested(path, text) : await readJsonArgument(word));
  }
  for (const [flag, paths] of Object.entries(FLAG_PATHS)) {
    const text = flags[flag as keyof SettingFlags];
    if (text !== undefined) parts.push(...paths.map((path) => nested(path, text)));
  }
  // What `tenants get --json` printed may be edited and given back.
  const { id: _id, createdAt: _createdAt, ...settings } = merge({}, ...parts) as Record<string, unknown>;
  // Only checked: parsing would fill in defaults, and so reset what was not named.
  checked(SomeSettings, settings, "settings");
  return settings as TenantSettingsInput;
}
