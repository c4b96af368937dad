import { createHash } from "node:crypto";
import type { NewItem } from "../rows.ts";

// A request is normally known by a hash of all that it held. If a card number in it was masked, that hash and the
// rest of the text would be enough to find the number by trying. Such a request is known by its masked items instead.

const MASKED = "masked:";

/** Whether a request can be compared with this hash only after its items have been read. */
export const isOfMaskedItems = (requestHash: string): boolean => requestHash.startsWith(MASKED);

interface ItemsHash {
  add(items: NewItem[]): void;
  /** Undefined if no item was masked. */
  ifMasked(): string | undefined;
}

export function hashItems(options: object): ItemsHash {
  const hash = createHash("sha256").update(JSON.stringify(options));
  let masked = false;
  return {
    add(items) {
      masked ||= items.some((item) => item.masked);
      hash.update(items.map(({ ref, input, reason }) => JSON.stringify([ref, input, reason])).join(""));
    },
    ifMasked: () => (masked ? MASKED + hash.digest("hex") : undefined),
  };
}
