import type { Draft, Kind } from "@penstock/contracts";
import {
  newDraft,
  rejected,
  shortened,
  sourceOf,
  withFocalPoint,
  withSource,
  withText,
  withUpload,
} from "./checks.ts";
import { isRecord } from "./formats/records.ts";
import type { Rules } from "./reading.ts";

const FIELDS: Record<Kind, string[]> = {
  thumbnail: ["ref", "url", "upload", "focalPoint"],
  summary: ["ref", "text"],
};
const FIELDS_OF_ANY_KIND = Object.values(FIELDS).flat();
const NAMED_FIELDS = 5;

/** Rejects the draft if its item has a field that would be ignored. `others` are fields that the caller has read. */
export function withKnownFields(draft: Draft, item: unknown, kind: Kind, others: string[] = []): Draft {
  if (!isRecord(item)) return draft;
  // Generated clients send null for the fields of the other kind.
  const isKnown = (name: string): boolean =>
    (item[name] === null ? FIELDS_OF_ANY_KIND : FIELDS[kind]).includes(name) || others.includes(name);
  const unknown = Object.keys(item).filter((name) => !isKnown(name));
  if (unknown.length === 0) return draft;
  const named = unknown.slice(0, NAMED_FIELDS).map((name) => `"${shortened(name, 60)}"`);
  const message = `A ${kind} item has no field ${named.join(" or ")}. Its fields are ${FIELDS[kind].join(", ")}.`;
  return rejected({ ...draft, reason: undefined }, "invalid_row", message, sourceOf(draft));
}

/** Gives a function that makes the drafts of one JSON request's elements, in order. A bad element is a rejected draft. */
export function requestDrafter(rules: Rules): (item: unknown, index: number) => Draft {
  const counts = new Map<string, number>();
  return (item, index) => {
    const draft = draftFromItem(item, index + 1, rules);
    draft.position = (counts.get(draft.ref) ?? 0) + 1;
    counts.set(draft.ref, draft.position);
    return draft;
  };
}

export function draftFromItem(item: unknown, row: number, { kind, limits }: Rules): Draft {
  if (!isRecord(item)) return rejected(newDraft("", row), "invalid_row", "An item must be a JSON object.");
  const { url, upload, text } = item;
  const ref = item.ref ?? "";
  const exact = typeof ref === "string" || (typeof ref === "number" && Math.abs(ref) < 2 ** 53);
  const draft = newDraft(exact ? String(ref) : "", row);
  const refuse = (message: string): Draft =>
    rejected(
      draft,
      "invalid_row",
      message,
      kind === "thumbnail" && typeof url === "string" ? url : undefined,
    );

  if (!exact) return refuse("Send the ref as a string.");
  if (kind === "summary") {
    return typeof text === "string"
      ? withText(draft, text, limits)
      : refuse('An item needs "text", as a string.');
  }
  if (typeof url === "string" && (upload ?? null) === null) {
    return withFocalPoint(withSource(draft, url), item.focalPoint);
  }
  if (typeof upload === "string" && (url ?? null) === null) {
    return withFocalPoint(withUpload(draft, upload), item.focalPoint);
  }
  return refuse('An item needs exactly one of "url" and "upload", as a string.');
}
