import * as z from "zod";
import { Name } from "./presets.ts";
import { BUILTIN_PROFILE } from "./profiles.ts";
import { Warning } from "./reasons.ts";
import { Webhook } from "./webhooks.ts";

export const TenantId = z
  .string()
  .regex(/^[a-z0-9][a-z0-9-]{0,62}$/, "use up to 63 lower-case letters, digits and -");

export const QueueLimits = z.strictObject({
  perSecond: z.number().min(0.0001).max(1e9).default(200),
  concurrency: z.int32().positive().default(64),
});
export type QueueLimits = z.infer<typeof QueueLimits>;

/** What can be masked in a document before it is stored. `card` covers security codes, and `secret` private keys. */
export const RedactionKind = z.enum(["card", "secret", "email", "phone", "iban"]);
export type RedactionKind = z.infer<typeof RedactionKind>;

/** A ceiling per calendar month (UTC); null is no ceiling. */
export const Budget = z.strictObject({
  tokens: z.int().nonnegative().nullable().default(null),
  usd: z
    .union([z.number().nonnegative().max(1e12), z.string().regex(/^\d{1,12}(\.\d{1,12})?$/, "not an amount")])
    .nullable()
    .default(null),
});
export type Budget = z.infer<typeof Budget>;

const days = z.number().nonnegative().max(36_500).nullable();
const note = z.string().min(1).max(500).nullable().default(null);

export const Retention = z.strictObject({
  textDays: days.default(30),
  summaryDays: days.default(null),
  generationDays: days.default(null),
  owner: note,
  reason: note,
});
export type Retention = z.infer<typeof Retention>;

export const TenantSettings = z.strictObject({
  limits: z
    .strictObject({
      thumbnail: QueueLimits.prefault({}),
      summary: QueueLimits.prefault({}),
      maxOutstanding: z.int().nonnegative().default(1_000_000),
    })
    .prefault({}),
  budget: Budget.prefault({}),
  profile: Name.default(BUILTIN_PROFILE),
  profiles: z.array(Name).max(100).default([]),
  redact: z.array(RedactionKind).max(RedactionKind.options.length).default(["card", "secret"]),
  retention: Retention.prefault({}),
  webhook: Webhook.nullable().default(null),
});
export type TenantSettings = z.infer<typeof TenantSettings>;
export type TenantSettingsInput = z.input<typeof TenantSettings>;

const QUEUE_LIMIT_NAMES = { perSecond: true, concurrency: true };

/**
 * The settings that the column `tenants.settings` may hold. Release 0.1.0 refuses a tenant with any other
 * there, so all later ones are stored in the table `later_settings`. Never add to this list.
 */
export const FIRST_SETTINGS = {
  limits: { thumbnail: QUEUE_LIMIT_NAMES, summary: QUEUE_LIMIT_NAMES, maxOutstanding: true },
  budget: { tokens: true, usd: true },
  profile: true,
  profiles: true,
  retention: { textDays: true, summaryDays: true, generationDays: true, owner: true, reason: true },
  webhook: true,
};

export const NewTenant = TenantSettings.extend({ id: TenantId });
export type NewTenant = z.input<typeof NewTenant>;

export const Tenant = NewTenant.extend({
  /** `/v1/me` leaves the secret out. */
  webhook: Webhook.partial({ secret: true }).nullable(),
  createdAt: z.iso.datetime(),
});
export type Tenant = z.infer<typeof Tenant>;

/** The answer to creating or changing a tenant. */
export const SavedTenant = Tenant.extend({ warnings: z.array(Warning) });
export type SavedTenant = z.infer<typeof SavedTenant>;

export const ApiKey = z.object({
  id: z.uuid(),
  /** The key's first characters, to tell keys apart. */
  prefix: z.string(),
  createdAt: z.iso.datetime(),
  revokedAt: z.iso.datetime().nullable(),
});
export type ApiKey = z.infer<typeof ApiKey>;

/** The only time that the key itself is shown. */
export const NewApiKey = ApiKey.extend({ key: z.string() });
export type NewApiKey = z.infer<typeof NewApiKey>;
