import type { Reason } from "@penstock/contracts";

// Whose fault is a call that failed: the document's, its tenant's documents', or the provider's? One answer seldom
// says, so these functions judge it by what became of other calls. They are pure, and times are in milliseconds.

/** This many documents that fail with no answer in between block their tenant, without a second try. */
export const MANY_DOCUMENTS = 20;
/** The probes of one round, while the trouble may lie in the documents and a failed call costs nothing. */
export const PROBES_IF_FREE = 20;
const LONGEST_PAUSE_MS = 20_000;
const LONGEST_COSTLY_PAUSE_MS = 900_000;
/** After this long, the failures that may be billed count against their document, so that they cannot go on for ever. */
const COSTLY_PATIENCE_MS = 86_400_000;
const NEVER = Number.MAX_SAFE_INTEGER;

/** Calls that have failed with no answer in between: those of one tenant, or of a whole profile. */
export interface Trouble {
  /** The tenant's documents that failed; for a profile, the tenants that are blocked. */
  witnesses: string[];
  reason: Reason;
  /** Since when documents are held back. Null while calls still go on. */
  downAt: number | null;
  /** What the last failed call says of probes: they are worth many, they may be paid for, or neither. */
  probes: "free" | "costly" | "plain";
  /** The server wrote past the output cap. Only a whole profile has this trouble. */
  overCap?: true;
  probedAt: number;
  nextProbeAt: number;
  /** What is left of this round's probes. */
  spareProbes: number;
  /** When the newest batch that has had a try was made. */
  newestBatchAt: number;
}

export interface ProfileHealth {
  failedAt: number;
  /** When the latest call that was answered had been sent. A failure after that is not blamed on its document. */
  answeredAt: number;
  /** The one document that has failed since then; null if several have. */
  onlyDocument: string | null;
  /** Blocked tenants that have not probed since this time may do so at once. */
  mendedAt: number;
  trouble: Trouble | null;
}

/** A profile, as one tenant finds it. */
export interface Health {
  profile: ProfileHealth;
  tenant: Trouble | null;
}

export const HEALTHY: ProfileHealth = {
  failedAt: 0,
  answeredAt: 0,
  onlyDocument: null,
  mendedAt: 0,
  trouble: null,
};

export interface Clock {
  now: number;
  /** The shortest pause between rounds of probes. */
  probeMs: number;
}

/** The document that a call is for. */
export interface Caller {
  id: string;
  tenantId: string;
  batchAt: number;
  /** When this profile first and last failed it, in this round. */
  firstFailedAt: number | null;
  lastFailedAt: number | null;
}

export interface Failure {
  reason: Reason;
  /** Whose fault the answer says it is: the profile's (a bad key), the provider's (503, no connection), or nobody's. */
  fault: "profile" | "provider" | "unclear";
  /** The provider has billed the call, or may have. */
  costly: boolean;
}

/**
 * `singled_out`: the provider has answered another document between this one's last two failures. `document`: nothing
 * points to anything but the document. `down`: the document waits with the others.
 * `unsure`: it is tried again, and no failure is counted.
 */
export type Blame = "singled_out" | "document" | "down" | "unsure";

export const isDown = (trouble: Trouble | null): boolean => trouble !== null && trouble.downAt !== null;

/** The trouble that holds the tenant's documents back, if any. */
export function blockOf({ profile, tenant }: Health): Trouble | null {
  return [profile.trouble, tenant].find(isDown) ?? null;
}

function newTrouble(reason: Reason, newestBatchAt: number): Trouble {
  const probing = { probedAt: 0, nextProbeAt: 0, spareProbes: 0, newestBatchAt };
  return { witnesses: [], reason, downAt: null, probes: "plain", ...probing };
}

function withFailure(trouble: Trouble, witness: string, { reason, fault, costly }: Failure): Trouble {
  const witnesses = [...new Set([...trouble.witnesses, witness])].slice(0, MANY_DOCUMENTS);
  const probes = costly ? "costly" : fault === "unclear" ? "free" : "plain";
  return { ...trouble, witnesses, reason, probes };
}

function withDown(trouble: Trouble, down: boolean, { now, probeMs }: Clock): Trouble {
  if (down === isDown(trouble)) return trouble;
  return { ...trouble, downAt: down ? now : null, probedAt: now, nextProbeAt: now + probeMs, spareProbes: 0 };
}

/** A profile is down once two tenants are blocked, each with no answer to anyone since. */
function profileTroubleAfter(
  { trouble, answeredAt }: ProfileHealth,
  tenant: Trouble,
  { tenantId }: Caller,
  failure: Failure,
  clock: Clock,
): Trouble | null {
  if (trouble?.overCap || tenant.downAt === null || tenant.downAt < answeredAt) return trouble;
  const next = withFailure(trouble ?? newTrouble(failure.reason, 0), tenantId, failure);
  return withDown(next, isDown(next) || next.witnesses.length > 1, clock);
}

export function afterFailure(
  before: Health,
  caller: Caller,
  failure: Failure,
  clock: Clock,
): [Health, Blame] {
  const { profile } = before;
  const { fault, reason } = failure;
  const answeredSince = (time: number | null): boolean => time !== null && time < profile.answeredAt;
  const singledOut = answeredSince(caller.lastFailedAt);
  const onceSingledOut = answeredSince(caller.firstFailedAt);
  const again = before.tenant?.witnesses.includes(caller.id) ?? false;
  const alone = profile.answeredAt >= profile.failedAt || profile.onlyDocument === caller.id;
  const looksLikeDocuments = fault === "unclear" && (onceSingledOut || (again && alone));

  const failed = withFailure(before.tenant ?? newTrouble(reason, caller.batchAt), caller.id, failure);
  const down =
    fault === "profile" ||
    failed.witnesses.length >= MANY_DOCUMENTS ||
    (!singledOut && (isDown(failed) || (again && !looksLikeDocuments)));
  const tenant = withDown(failed, down, clock);
  const trouble = profileTroubleAfter(profile, tenant, caller, failure, clock);
  const onlyDocument = alone ? caller.id : null;
  const health = { profile: { ...profile, failedAt: clock.now, onlyDocument, trouble }, tenant };

  if (failure.costly && clock.now - (caller.firstFailedAt ?? clock.now) > COSTLY_PATIENCE_MS)
    return [health, "document"];
  if (isDown(trouble)) return [health, "down"];
  // A firewall may answer 401 to one document. A spent quota or an unknown model is never a document's doing.
  if (singledOut && (fault !== "profile" || reason.code === "provider_unauthorized"))
    return [health, "singled_out"];
  return [health, down ? "down" : looksLikeDocuments ? "document" : "unsure"];
}

/** An answer ends its tenant's trouble and the profile's. Other tenants stay blocked until their own probes pass. */
export function afterAnswer({ profile }: Health, sentAt: number, now: number): Health {
  const { trouble } = profile;
  const stays = trouble?.overCap && sentAt < (trouble.downAt ?? 0);
  const mended = trouble && !stays ? { trouble: null, mendedAt: now } : {};
  return {
    profile: { ...profile, answeredAt: Math.max(profile.answeredAt, sentAt), ...mended },
    tenant: null,
  };
}

/** No hold bounds a call to such a server, so it is not probed until someone says that it is mended. */
export function afterOverCap({ profile, tenant }: Health, reason: Reason, now: number): Health {
  const trouble: Trouble = { ...newTrouble(reason, 0), overCap: true, downAt: now, nextProbeAt: NEVER };
  return { profile: { ...profile, trouble }, tenant };
}

/** Someone has probably mended the cause, so every block of the profile may be probed at once. */
export function afterMending({ profile, tenant }: Health, now: number): Health {
  const trouble = profile.trouble && { ...profile.trouble, nextProbeAt: now };
  return { profile: { ...profile, trouble, mendedAt: now }, tenant };
}

export function withoutTenant({ profile }: Health, tenantId: string): Health {
  const { trouble } = profile;
  const witnesses = trouble?.witnesses.filter((id) => id !== tenantId) ?? [];
  const left = trouble && (witnesses.length > 0 || trouble.overCap) ? { ...trouble, witnesses } : null;
  return { profile: { ...profile, trouble: left }, tenant: null };
}

/** How many probes may start now. A profile that is down has one round for all of its tenants. */
export function probesDue(health: Health, now: number): number {
  const block = blockOf(health);
  if (!block) return 0;
  const mended = block === health.tenant && block.probedAt < health.profile.mendedAt;
  if (!mended && block.nextProbeAt > now) return 0;
  return block.probes === "free" ? PROBES_IF_FREE : 1;
}

/** Every probe is a call and an attempt on record, so a long block is probed less often. */
function pauseMs({ downAt, probes }: Trouble, { now, probeMs }: Clock): number {
  const age = now - (downAt ?? now);
  const pause =
    probes === "costly"
      ? Math.min(age / 4, LONGEST_COSTLY_PAUSE_MS)
      : Math.min(probeMs + age / 20, LONGEST_PAUSE_MS);
  return Math.max(probeMs, pause);
}

export type Admission = { is: "healthy" } | { is: "probe" } | { is: "held_back"; reason: Reason };

/** Whether a document may call its profile now. */
export function admit(health: Health, caller: Caller, clock: Clock): [Health, Admission] {
  const block = blockOf(health);
  if (!block) return [health, { is: "healthy" }];
  const { profile, tenant } = health;

  const probe = (ofBlock: Partial<Trouble>, ofTenant: Partial<Trouble> = {}): [Health, Admission] => {
    const own = { ...(tenant ?? newTrouble(block.reason, caller.batchAt)), probedAt: clock.now, ...ofTenant };
    if (block === tenant) return [{ profile, tenant: { ...own, ...ofBlock } }, { is: "probe" }];
    return [{ profile: { ...profile, trouble: { ...block, ...ofBlock } }, tenant: own }, { is: "probe" }];
  };

  const due = probesDue(health, clock.now);
  if (due > 0) return probe({ nextProbeAt: clock.now + pauseMs(block, clock), spareProbes: due - 1 });
  // The trouble may be other tenants' alone, or that of earlier batches, so each newcomer gets one try.
  const isNewcomer = !tenant || (block.probes !== "plain" && caller.batchAt > tenant.newestBatchAt);
  if (isNewcomer && !block.overCap) return probe({}, { newestBatchAt: caller.batchAt });
  if (block.spareProbes > 0 && block.probes === "free" && caller.firstFailedAt === null)
    return probe({ spareProbes: block.spareProbes - 1 });
  return [health, { is: "held_back", reason: block.reason }];
}
