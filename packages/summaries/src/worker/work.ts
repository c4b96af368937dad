import type { Permit } from "@penstock/queue";
import type { Progress } from "../calls/progress.ts";
import type { Caller } from "../profiles/health.ts";
import type { DocumentAttempt } from "./attempt.ts";
import type { CountUsage } from "./events.ts";
import type { Model } from "./models.ts";

/** What the steps of one attempt with one profile share. */
export interface Work {
  attempt: DocumentAttempt;
  model: Model;
  reuseKey: string;
  countUsage: CountUsage;
  progress: Progress;
  caller: Caller;
  /** The next call has been let through the profile's block already. */
  admitted: boolean;
  /** For the next call, if the job was admitted at this profile's gate. */
  permit: Permit | undefined;
}
