import { type Profile, type Result, refuse } from "@penstock/contracts";

export interface Credentials {
  /** Undefined for a server that wants no key. */
  apiKey: string | undefined;
  /** The profile's headers, with lower-case names and their values read from the environment. */
  headers: Record<string, string>;
}

const USUAL_KEY_ENV = { openai: "OPENAI_API_KEY", anthropic: "ANTHROPIC_API_KEY" };

function readSecret(env: NodeJS.ProcessEnv, variable: string, field: string): Result<string> {
  const value = Object.hasOwn(env, variable) ? env[variable]?.trim() : undefined;
  if (value && /^[ -~]+$/.test(value)) return { ok: true, value };
  // People paste the secret itself in place of its variable's name, and tenants read this message.
  const subject = /^[A-Z_][A-Z\d_]*$/.test(variable) ? variable : `The variable that ${field} names`;
  const problem = value ? "holds characters that no key has" : "is not set for the summary worker";
  return refuse("provider_unauthorized", `${subject} ${problem}.`);
}

export function readCredentials(profile: Profile, env: NodeJS.ProcessEnv): Result<Credentials> {
  // With a `baseUrl` the usual variable is not read, so that the provider's key never goes to another server.
  const variable = profile.apiKeyEnv ?? (profile.baseUrl ? undefined : USUAL_KEY_ENV[profile.provider]);
  const key = variable === undefined ? undefined : readSecret(env, variable, "apiKeyEnv");
  if (key && !key.ok) return key;
  const headers: Record<string, string> = {};
  for (const [name, given] of Object.entries(profile.headers ?? {})) {
    const read: Result<string> =
      typeof given === "string"
        ? { ok: true, value: given }
        : readSecret(env, given.env, `the header ${name}`);
    if (!read.ok) return read;
    headers[name.toLowerCase()] = read.value;
  }
  return { ok: true, value: { apiKey: key?.value, headers } };
}
