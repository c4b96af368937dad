import type { Draft, RedactionKind, Warning } from "@penstock/contracts";
import { maskCards } from "./cards.ts";
import { maskEmails, maskIbans, maskPhones } from "./contacts.ts";
import type { Mask, Masker } from "./masker.ts";
import { maskSecrets } from "./secrets.ts";

// They run in this order, so that the digits inside a key or an IBAN are not taken for a card or a phone number.
const MASKERS: Record<RedactionKind, Masker> = {
  secret: maskSecrets,
  email: maskEmails,
  iban: maskIbans,
  card: maskCards,
  phone: maskPhones,
};

export interface Redacted {
  text: string;
  /** Counts what was masked. It is absent if nothing was. */
  warning?: Warning;
}

/** Replaces each value of these kinds with its name in brackets, such as `[card number]`. */
export function redact(given: string, kinds: readonly RedactionKind[]): Redacted {
  const counts = new Map<string, number>();
  const mask: Mask = (name) => {
    counts.set(name, (counts.get(name) ?? 0) + 1);
    return `[${name}]`;
  };
  let text = given;
  for (const [kind, masker] of Object.entries(MASKERS)) {
    if (kinds.includes(kind as RedactionKind)) text = masker(text, mask);
  }
  if (counts.size === 0) return { text };
  const masked = [...counts].map(([name, count]) => `${count} ${count === 1 ? name : plural(name)}`);
  return { text, warning: { code: "redacted", message: `Masked ${masked.join(", ")}.` } };
}

function plural(name: string): string {
  return name.endsWith("s") ? `${name}es` : `${name}s`;
}

/** The draft with its text masked and a warning that says so, or the draft itself if there is nothing to mask. */
export function redactDraft(draft: Draft, kinds: readonly RedactionKind[]): Draft {
  const { text, warning } = redact(draft.text ?? "", kinds);
  return warning ? { ...draft, text, warnings: [...(draft.warnings ?? []), warning] } : draft;
}
