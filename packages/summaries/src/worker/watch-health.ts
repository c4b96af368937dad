import type { Reason } from "@penstock/contracts";
import type { Backend } from "@penstock/engine";
import { grouped, throughOutage } from "@penstock/postgres";
import {
  type Admission,
  admit,
  afterAnswer,
  afterFailure,
  afterOverCap,
  type Blame,
  blockOf,
  type Caller,
  type Failure,
} from "../profiles/health.ts";
import { changeHealth, type HealthChange } from "../profiles/stored-health.ts";
import { unblockDocuments } from "../unblocking/unblock.ts";

/** How a worker asks about profiles' health, and adds to what is known. While all is well it does neither. */
export interface HealthWatch {
  admit(profile: string, caller: Caller): Promise<Admission>;
  failed(profile: string, caller: Caller, failure: Failure): Promise<Blame>;
  answered(profile: string, caller: Caller, sentAt: number): Promise<void>;
  overCap(profile: string, caller: Caller, reason: Reason): Promise<void>;
}

export function watchHealth({ db, relay }: Backend, probeMs: number): HealthWatch {
  const write = grouped((changes: HealthChange[]) => changeHealth(db, changes));
  const change = <Result>(profile: string, { tenantId }: Caller, apply: HealthChange<Result>["apply"]) =>
    write({ profile, tenantId, apply }) as Promise<Result>;

  return {
    admit: (profile, caller) =>
      change(profile, caller, (health, now) => admit(health, caller, { now, probeMs })),
    failed: (profile, caller, failure) =>
      change(profile, caller, (health, now) => afterFailure(health, caller, failure, { now, probeMs })),
    overCap: (profile, caller, reason) =>
      change(profile, caller, (health, now) => [afterOverCap(health, reason, now), undefined]),
    async answered(profile, caller, sentAt) {
      const endedBlock = await change(profile, caller, (before, now) => {
        const after = afterAnswer(before, sentAt, now);
        return [after, blockOf(before) !== null && blockOf(after) === null];
      });
      if (!endedBlock) return;
      // This comes before the probe's attempt ends, or its batch would stop and look blocked.
      await throughOutage(() => unblockDocuments(db, caller.tenantId));
      relay.kick();
    },
  };
}
