/** Postgres stores neither NUL nor half of a surrogate pair, and terminals obey the other controls. */
export function storable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, "").replace(/\p{Cs}/gu, "\ufffd");
}
