import { type Client, createClient } from "@penstock/client";
import { type AttachedStack, attachStack, defaultDataDir } from "@penstock/local-stack";
import { besideBundle } from "./bundles.ts";
import { UsageError } from "./failures.ts";
import { commandLine, type Globals, tenantOf } from "./globals.ts";
import { httpFetch } from "./http-fetch.ts";
import { interruption, unlessInterrupted } from "./interruption.ts";
import { note } from "./terminal/output.ts";
import { printable } from "./terminal/text.ts";

export interface Session {
  client: Client;
  url: string;
  /** Known for the local stack alone. */
  storageUrl?: string;
  /** Leaves the local stack running after this command. */
  detach(): Promise<void>;
}

/** An operator's commands name their tenant in the path, if at all, and it may not exist yet. */
type Role = "tenant" | "operator";

const SLOW_STOP_MS = 2000;

const CONNECTION = { fetch: httpFetch, signal: interruption };
/** Once the address is known to be right, no answer means that the server is restarting, so the client waits longer. */
const KNOWN_ADDRESS = { ...CONNECTION, firstContactMs: 60_000 };

export function dataDirOf(globals: Globals): string {
  return globals.data ?? defaultDataDir(process.env);
}

/** Runs `work` against PENSTOCK_URL, or else against the local stack, which runs for as long as it does. */
export async function withSession<T>(
  globals: Globals,
  work: (session: Session) => Promise<T>,
  role: Role = "tenant",
): Promise<T> {
  if (process.env.PENSTOCK_URL || process.env.PENSTOCK_API_KEY) return work(await remote(globals, role));

  const { info, ignoredSettings, release } = await attach(globals, false);
  try {
    if (ignoredSettings.length > 0) {
      const down = commandLine({ data: globals.data }, "down");
      note(
        `The local stack was started with another ${ignoredSettings.join(" and ")}. To use yours: ${down}`,
      );
    }
    const { url, adminKey: key, storageUrl } = info;
    const tenant = adminActsFor(globals, role);
    const client = createClient({ url, key, tenant, ...KNOWN_ADDRESS });
    return await work({
      client,
      url,
      storageUrl,
      detach: async () => (await attach(globals, true)).release(),
    });
  } finally {
    const slow = setTimeout(
      () => note("Stopping the local stack, once the items that it is working on have ended…"),
      SLOW_STOP_MS,
    );
    await release();
    clearTimeout(slow);
  }
}

function adminActsFor(globals: Globals, role: Role): string | undefined {
  return role === "tenant" ? tenantOf(globals) : undefined;
}

function attach(globals: Globals, detach: boolean): Promise<AttachedStack> {
  return unlessInterrupted(
    attachStack({
      dataDir: dataDirOf(globals),
      env: process.env,
      supervisorArgs: [besideBundle("supervisor.js")],
      log: (message) => note(printable(message)),
      detach,
    }),
  );
}

async function remote(globals: Globals, role: Role): Promise<Session> {
  const url = process.env.PENSTOCK_URL?.trim().replace(/\/+$/, "");
  const key = process.env.PENSTOCK_API_KEY?.trim();
  if (!url || !key) {
    throw new UsageError("Set both PENSTOCK_URL and PENSTOCK_API_KEY, or neither to use the local stack.");
  }
  if (!/^https?:\/\/[^@]+$/i.test(url) || !URL.canParse(url)) {
    throw new UsageError("PENSTOCK_URL must be an address such as https://penstock.example.com.");
  }
  if (!/^[ -~]+$/.test(key)) throw new UsageError("PENSTOCK_API_KEY holds a character that no key has.");
  if (globals.data) note("--data has no effect, since PENSTOCK_URL is set.");

  const { admin } = await createClient({ url, key, ...CONNECTION }).me();
  const tenant = admin ? adminActsFor(globals, role) : globals.tenant;
  const client = createClient({ url, key, tenant, ...KNOWN_ADDRESS });
  return { client, url, detach: async () => undefined };
}

/** For an operator's commands, which act for no tenant. */
export function asOperator<T>(globals: Globals, work: (client: Client) => Promise<T>): Promise<T> {
  return withSession(globals, ({ client }) => work(client), "operator");
}
