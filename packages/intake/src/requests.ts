import type { Draft } from "@penstock/contracts";
import { newDraft, rejected, withFocalPoint, withSource, withText, withUpload } from "./checks.ts";
import { isRecord } from "./formats/records.ts";
import type { Rules } from "./reading.ts";

/** One draft for each element of a JSON request, in order. A bad element is a rejected draft. */
export function draftsFromRequest(items: unknown[], rules: Rules): Draft[] {
  const counts = new Map<string, number>();
  return items.map((item, index) => {
    const draft = draftFromItem(item, index + 1, rules);
    draft.position = (counts.get(draft.ref) ?? 0) + 1;
    counts.set(draft.ref, draft.position);
    return draft;
  });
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
