import type { Backend, Outcome } from "@penstock/engine";
import { grouped } from "@penstock/postgres";
import type { Gates, Permit } from "@penstock/queue";
import { LRUCache } from "lru-cache";
import { findProgress, NO_PROGRESS, type Progress } from "../calls/progress.ts";
import { fallbacksOf, findAllowedProfiles } from "../profiles/access.ts";
import type { Caller } from "../profiles/health.ts";
import { WAITS } from "../unblocking/needs.ts";
import type { DocumentAttempt } from "./attempt.ts";
import type { CountUsage } from "./events.ts";
import type { HeldBack } from "./judge-answer.ts";
import type { Model } from "./models.ts";
import { reuseKeyOf } from "./plans.ts";
import { askGate } from "./provider-gate.ts";
import { notAllowed, unknownProfile, waitingForProfile } from "./refusals.ts";
import { summarizer } from "./summarize.ts";
import { watchHealth } from "./watch-health.ts";

/** Takes each document to its batch's profile or, while that is down, to a fallback. */
interface Router {
  /** Asks the gate of the profile that the tenant's next document will probably use. */
  admit(tenantId: string, profile: string, tokens: number): Promise<Permit | { waitMs: number } | undefined>;
  run(attempt: DocumentAttempt, text: string, countUsage: CountUsage): Promise<Outcome>;
}

interface Errand {
  attempt: DocumentAttempt;
  text: string;
  countUsage: CountUsage;
  /** The one that the job was admitted with, until a profile has used it or given it back. */
  permit: Permit | undefined;
}

function callerOf({ item, batch }: DocumentAttempt, { firstFailedAt, lastFailedAt }: Progress): Caller {
  return {
    id: item.id,
    tenantId: item.tenantId,
    batchAt: Date.parse(batch.createdAt),
    firstFailedAt,
    lastFailedAt,
  };
}

/** Says in an outcome that it came from a fallback. */
function fromFallback(outcome: Outcome, profile: string): Outcome {
  if (outcome.is === "succeeded") return { ...outcome, result: { ...outcome.result, profile } };
  if (outcome.is !== "blocked") return outcome;
  // The batch's own profile may cost less, so the document must go on probing it.
  const atFallback = outcome.reason.code === "budget_exceeded" ? outcome.needs : undefined;
  return waitingForProfile(outcome.reason, {
    tokens: atFallback ? WAITS.profileOrBudget : WAITS.firstTry,
    atFallback,
  });
}

export function startRouter(
  backend: Backend,
  gates: Gates,
  models: Map<string, Model>,
  probeMs: number,
): Router {
  const { db } = backend;
  const health = watchHealth(backend, probeMs);
  const summarize = summarizer(backend, gates, health);
  const loadProgress = grouped((wanted: { id: string; profile: string }[]) => findProgress(db, wanted));
  const loadAllowed = grouped((tenantIds: string[]) => findAllowedProfiles(db, tenantIds));
  /** The fallback that a tenant's documents for a profile now go to. They wait at its gate, and not at their own. */
  const diversions = new LRUCache<string, string>({ max: 20_000 });
  const gateOf = new WeakMap<Permit, string>();
  const fallbackOf = (profile: string): string | undefined => models.get(profile)?.profile?.fallback;

  async function tryProfile(profile: string, errand: Errand): Promise<Outcome | HeldBack> {
    const { attempt, text, countUsage } = errand;
    const { item, batch } = attempt;
    const lane = `${item.tenantId} ${batch.profile}`;
    const model = models.get(profile);
    const progress = item.attempt > 1 ? await loadProgress({ id: item.id, profile }) : NO_PROGRESS;
    const caller = callerOf(attempt, progress);
    const failedIt = progress.firstFailedAt !== null;

    // Opening a call checks the profile's health too. Where trouble is likely, asking first saves a wait at its gate.
    const admitted = !model || profile !== batch.profile || diversions.has(lane);
    if (admitted) {
      const admission = await health.admit(profile, caller);
      if (admission.is === "held_back") return { ...admission, failedIt };
      if (profile !== batch.profile) diversions.set(lane, profile);
      else if (admission.is === "healthy") diversions.delete(lane);
    }
    if (!model) {
      const reason = unknownProfile(profile);
      await health.failed(profile, caller, { reason, fault: "profile", costly: false });
      return { is: "held_back", reason };
    }

    const permitIsFor = errand.permit && (gateOf.get(errand.permit) ?? batch.profile);
    const permit = permitIsFor === profile ? errand.permit : undefined;
    if (!permit) void errand.permit?.release();
    errand.permit = undefined;
    const reuseKey = reuseKeyOf(attempt, model);
    const result = await summarize(
      { attempt, model, reuseKey, countUsage, progress, caller, admitted, permit },
      text,
    );
    return result.is === "held_back" ? { failedIt, ...result } : result;
  }

  return {
    async admit(tenantId, profile, tokens) {
      const fallback = diversions.get(`${tenantId} ${profile}`);
      const model = models.get(fallback ?? profile);
      const permit = model && (await askGate(gates, model, tenantId, tokens));
      if (fallback && permit && "release" in permit) gateOf.set(permit, fallback);
      return permit;
    },

    async run(attempt, text, countUsage) {
      const errand = { attempt, text, countUsage, permit: attempt.permit };
      const { item, batch } = attempt;
      const first = await tryProfile(batch.profile, errand);
      if (first.is !== "held_back") return first;

      const allowed = await loadAllowed(item.tenantId);
      if (!allowed.includes(batch.profile)) return notAllowed(batch.profile);
      for (const profile of fallbacksOf(batch.profile, allowed, fallbackOf)) {
        const result = await tryProfile(profile, errand);
        if (result.is !== "held_back") return fromFallback(result, profile);
      }
      diversions.delete(`${item.tenantId} ${batch.profile}`);
      return waitingForProfile(first.reason, { tokens: first.failedIt ? WAITS.anotherTry : WAITS.firstTry });
    },
  };
}
