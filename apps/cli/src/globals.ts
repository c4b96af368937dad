/** The options that every command takes. */
export interface Globals {
  tenant?: string | undefined;
  data?: string | undefined;
  json?: boolean | undefined;
}

const DEFAULT_TENANT = "default";

export function tenantOf(globals: Globals): string {
  return globals.tenant ?? DEFAULT_TENANT;
}

function quoted(word: string): string {
  return /^[\w./:=@+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** A command for the user to type next, which reaches the same tenant and stack as this one. */
export function commandLine({ tenant, data }: Globals, ...words: string[]): string {
  const fromClone = process.env.npm_package_name === "penstock";
  const options = [...(tenant ? ["--tenant", tenant] : []), ...(data ? ["--data", data] : [])];
  return [fromClone ? "npx -y pnpm penstock" : "penstock", ...[...words, ...options].map(quoted)].join(" ");
}
