import { formatUsd, parseUsd, type Reason } from "@penstock/contracts";
import type { Account, Needs, Share } from "@penstock/db";
import type { Outcome } from "@penstock/lifecycle";

// The outcomes of a document that gets no summary for now, other than those that are a provider's own answer.

const NO_NEEDS: Needs = { tokens: 0, cost: "0", likelyTokens: 0, likelyCost: "0" };

export const EXPIRED: Outcome = {
  is: "rejected",
  reason: { code: "source_expired", message: "The document's text is no longer kept. Submit it again." },
};

/** Or it would go on blocking its profile for everyone, each time that another document has reopened it. */
export const FORBIDDEN: Outcome = {
  is: "rejected",
  reason: {
    code: "provider_rejected",
    message: "The provider has forbidden this document three times, and answered others in between.",
  },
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

export const profileBlocked = (reason: Reason): Outcome => ({ is: "blocked", reason, needs: NO_NEEDS });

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
    },
  };
}
