import { BUILTIN_PROFILE, type Warning } from "@penstock/contracts";
import { type Sql, sql } from "@penstock/postgres";
import { isOffered, notOffered } from "./profiles/offered.ts";

const SUMMARY_EXPIRED: Warning = {
  code: "summary_expired",
  message: "The tenant's retention policy has deleted the summary.",
};

const INSTRUCTIONS_IGNORED: Warning = {
  code: "instructions_ignored",
  message: `The profile "${BUILTIN_PROFILE}" picks sentences, and ignores instructions. To have them followed, use a model's profile.`,
};

export interface BatchWarningFields {
  profile: string;
  instructed: boolean;
  /** It is unfinished, and no live worker has its profile. */
  stranded: boolean;
}

/** Arguments of `json_build_object`, over the batch `b`. */
export const BATCH_WARNING_FIELDS: Sql = sql`
  'instructed', b.instructions is not null,
  'stranded', b.finished_at is null and b.profile <> ${BUILTIN_PROFILE} and not ${isOffered(sql`b.profile`)}`;

export function batchWarnings({ profile, instructed, stranded }: BatchWarningFields): Warning[] {
  if (profile === BUILTIN_PROFILE) return instructed ? [INSTRUCTIONS_IGNORED] : [];
  return stranded ? [notOffered(profile)] : [];
}

export function documentWarnings(summaryExpired: boolean, fallback: string | undefined): Warning[] {
  if (summaryExpired) return [SUMMARY_EXPIRED];
  if (!fallback) return [];
  const caveat = fallback === BUILTIN_PROFILE ? ", which ignores instructions" : "";
  const message = `The batch's profile was down, so the summary is from "${fallback}"${caveat}.`;
  return [{ code: "fallback_used", message }];
}
