import { type Client, createClient } from "@penstock/client";
import { Kind, type TenantSettingsInput } from "@penstock/contracts";
import type { Dice } from "./dice.ts";
import { ADMIN_KEY, PROFILE, type Rig } from "./rig.ts";
import { createSubjects, type Subject, type Subjects } from "./subjects.ts";

const FIRST_PAUSE_MS = 700;
/** After ten seconds the pauses grow with the round's age, so a slow machine is not left with a larger backlog. */
const PAUSE_SHARE_OF_AGE = 0.07;
const LIMITS = { perSecond: 50, concurrency: 12 };
export const WIDTHS = [16, 32];
/** The tenant whose budget runs out in every round, after a few documents. */
export const CAPPED = "capped";
export const CAPPED_USD = 0.002;
/** The tenant whose documents the provider forbids, in the round that has one. They may count failures. */
export const FORBIDDEN = "forbidden";

export interface Accepted {
  tenant: string;
  kind: Kind;
  batchId: string;
  subjects: Subject[];
}

/** The users of a rig, and their own record of what it has accepted. */
export interface Load {
  admin: Client;
  subjects: Subjects;
  accepted: Accepted[];
  addTenant(id: string, settings?: TenantSettingsInput): Promise<Client>;
  /** Tried again through an outage, under one idempotency key, as the client does for any user. */
  submit(tenant: string, kind: Kind, subjects: Subject[]): Promise<string>;
  submitHealthy(tenant: string, kind: Kind, count: number): Promise<string>;
  /** Sends each tenant one last batch of each kind, and waits until all that was sent is accepted. */
  finish(): Promise<void>;
}

/** A small batch every moment, whatever happens to the earlier ones, until `finish` or `signal`. */
export async function startLoad(rig: Rig, dice: Dice, signal: AbortSignal): Promise<Load> {
  const clientOf = (tenant?: string): Client =>
    createClient({ url: rig.url, key: ADMIN_KEY, tenant, signal, firstContactMs: 60_000 });
  const admin = clientOf();
  const subjects = createSubjects(rig, dice);
  const accepted: Accepted[] = [];

  const addTenant: Load["addTenant"] = async (id, settings) => {
    const limits = { thumbnail: LIMITS, summary: LIMITS };
    await admin.tenants.create({ id, profile: PROFILE, limits, ...settings });
    const client = clientOf(id);
    await client.presets.put("default", { variants: { tiny: { widths: WIDTHS, formats: ["webp"] } } });
    return client;
  };
  const submit: Load["submit"] = async (tenant, kind, subjects) => {
    const { id } = await clientOf(tenant).submit({ kind, items: subjects.map(({ request }) => request) });
    accepted.push({ tenant, kind, batchId: id, subjects });
    return id;
  };
  const submitHealthy: Load["submitHealthy"] = async (tenant, kind, count) =>
    submit(tenant, kind, await Promise.all(Array.from({ length: count }, () => subjects.healthy(kind))));

  const tenants = ["north", "south", CAPPED];
  for (const id of tenants) await addTenant(id, id === CAPPED ? { budget: { usd: CAPPED_USD } } : {});

  async function submitAny(tenant: string, kind: Kind): Promise<void> {
    const client = clientOf(tenant);
    await submit(tenant, kind, await Promise.all([subjects.any(kind, client), subjects.any(kind, client)]));
  }
  const sent: Promise<unknown>[] = [];
  const began = Date.now();
  let timer = setTimeout(function send() {
    const sending = submitAny(dice.pick(tenants), dice.pick(Kind.options));
    // Its failure is met in `finish`.
    sending.catch(() => {});
    sent.push(sending);
    timer = setTimeout(send, Math.max(FIRST_PAUSE_MS, (Date.now() - began) * PAUSE_SHARE_OF_AGE));
  }, FIRST_PAUSE_MS);
  signal.addEventListener("abort", () => clearTimeout(timer));

  return {
    admin,
    subjects,
    accepted,
    addTenant,
    submit,
    submitHealthy,
    async finish() {
      clearTimeout(timer);
      const last = tenants.flatMap((id) => Kind.options.map((kind) => submitHealthy(id, kind, 1)));
      await Promise.all([...sent, ...last]);
    },
  };
}
