import type { Account, Share } from "@penstock/billing";
import { formatUsd, parseUsd, type Reason } from "@penstock/contracts";
import type { Outcome } from "@penstock/engine";
import { type BudgetNeeds, type ProfileNeeds, WAITS } from "../unblocking/needs.ts";

// The ways in which Penstock itself, and not the provider, leaves a document without a summary for now.

export const EXPIRED: Outcome = {
  is: "rejected",
  reason: { code: "source_expired", message: "The document's text is no longer kept. Submit it again." },
};

export const CROWDED: Outcome = {
  is: "retry",
  cause: "wait",
  retryAfterMs: 250,
  reason: {
    code: "budget_exceeded",
    message: "The rest of the budget is held for documents in progress; waiting for them.",
  },
};

export const TWIN: Outcome = {
  is: "retry",
  cause: "wait",
  reason: {
    code: "output_busy",
    message: "The same text is being summarized for another item; waiting to reuse that.",
  },
};

/** Due at once, so its job goes to the front of the queue and waits for the gate there. */
export const YIELDED: Outcome = {
  is: "retry",
  cause: "wait",
  retryAfterMs: 0,
  reason: { code: "rate_limited", message: "The next part waits for its turn at the provider's limit." },
};

export const waitingForProfile = (reason: Reason, needs: ProfileNeeds): Outcome => ({
  is: "blocked",
  reason,
  needs,
});

export function notAllowed(profile: string): Outcome {
  const message = `The tenant may no longer use the profile "${profile}". Add it to the tenant's \`profiles\`, or cancel the batch.`;
  return waitingForProfile({ code: "profile_not_allowed", message }, { tokens: WAITS.permission });
}

export function unknownProfile(name: string): Reason {
  return {
    code: "profile_unavailable",
    message: `The summary worker's PENSTOCK_PROFILES has no profile "${name}".`,
  };
}

export function overBudget({ budget, gone }: Account, need: Share, likely: Share): Outcome {
  const shortfall =
    budget.tokens !== null && gone.tokens + need.tokens > budget.tokens
      ? `${need.tokens} tokens, and ${gone.tokens} of this month's ${budget.tokens}`
      : `$${formatUsd(need.cost)}, and $${formatUsd(gone.cost)} of this month's $${formatUsd(parseUsd(budget.usd ?? 0))}`;
  return {
    is: "blocked",
    reason: {
      code: "budget_exceeded",
      message: `It needs a hold of ${shortfall} are spent or unknown. It resumes when the budget allows.`,
    },
    needs: {
      tokens: need.tokens,
      cost: String(need.cost),
      likelyTokens: likely.tokens,
      likelyCost: String(likely.cost),
    } satisfies BudgetNeeds,
  };
}
