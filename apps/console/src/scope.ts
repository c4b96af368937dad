import { type Client, createClient } from "@penstock/client";
import { type Context, createContext, use } from "react";
import { useParams } from "react-router";

interface Session {
  key: string;
  /** The tenant whose key it is; undefined for the admin key. */
  owner: string | undefined;
}

export const SessionContext: Context<Session> = createContext<Session>({ key: "", owner: undefined });

/** Short, so that a page soon reports that the server is unreachable. Pages poll, so they recover unaided. */
const RETRY_MS = 2000;

export function clientFor(key: string, tenant?: string): Client {
  return createClient({ url: new URL(".", location.href).href, key, tenant, retryMs: RETRY_MS });
}

/** Who is signed in, and which tenant's pages they are viewing. */
interface Scope extends Session {
  admin: boolean;
  /** Undefined while the admin looks at all tenants. */
  tenant: string | undefined;
}

export function useScope(): Scope {
  const session = use(SessionContext);
  return { ...session, admin: session.owner === undefined, tenant: useParams().tenant ?? session.owner };
}

/** The path of one of a tenant's pages or, without a tenant, of the page for all of them. */
export function pathTo(tenant: string | undefined, ...parts: string[]): string {
  return `/${[...(tenant ? ["tenants", tenant] : []), ...parts].map(encodeURIComponent).join("/")}`;
}
