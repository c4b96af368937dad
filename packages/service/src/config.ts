import { DEFAULT_LEASE_MS } from "@penstock/contracts";
import * as z from "zod";

/** The operator's mistake, not a bug: shown without a stack. */
export class ConfigError extends Error {}

/** Parses the environment. An empty variable counts as unset. Messages name variables, never their values. */
export function readEnv<Schema extends z.ZodType>(schema: Schema): z.infer<Schema> {
  const env = Object.fromEntries(Object.entries(process.env).filter(([, value]) => value !== ""));
  const parsed = schema.safeParse(env, {
    error: (issue) => (issue.input === undefined ? "is not set" : undefined),
  });
  if (parsed.success) return parsed.data;
  throw new ConfigError(
    parsed.error.issues.map((issue) => `${issue.path.join(".")}: ${issue.message}`).join("; "),
  );
}

export const port = (fallback: number): z.ZodType<number> =>
  z.coerce.number().int().min(0).max(65_535).default(fallback);

export const positive = (fallback: number): z.ZodType<number> =>
  z.coerce.number().int().positive().default(fallback);

const url = (protocol: RegExp, example: string): z.ZodType<string> =>
  z.string().regex(protocol, `must look like ${example}`);

export const DatabaseEnv = z.object({
  DATABASE_URL: url(/^postgres(ql)?:\/\//, "postgres://user:password@host/database"),
});

export const ServiceEnv = DatabaseEnv.extend({
  REDIS_URL: url(/^rediss?(\+sentinel)?:\/\//, "redis://:password@host:6379"),
  PENSTOCK_HOST: z.string().default("127.0.0.1"),
  PENSTOCK_OPS_PORT: port(0),
  PENSTOCK_LEASE_MS: positive(DEFAULT_LEASE_MS),
  PENSTOCK_LOG_LEVEL: z.enum(["debug", "info", "warn", "error"]).default("info"),
});
export type ServiceEnv = z.infer<typeof ServiceEnv>;
