import { createHash } from "node:crypto";
import type { Validators } from "./fetched.ts";
import { type Answer, dateHeader, header } from "./headers.ts";

export const NO_VALIDATORS: Validators = { etag: null, lastModified: null };

/** A Last-Modified newer than this is not kept: the file could change again within the same second. */
const SETTLED_MS = 60_000;
/** A validator must be printable ASCII, and must not start with the `@` that marks a scope. */
const SENDABLE = /^(?!@)[\x20-\x7e]{1,256}$/;

/**
 * A validator describes the file at one URL, and a redirect may lead to another URL next time. So a
 * validator from a redirect's target is stored with this prefix, its scope, and is sent only to that URL.
 */
export function scopeOf(url: URL): string {
  return `@${createHash("sha256").update(url.href).digest("base64url").slice(0, 22)} `;
}

export function validatorsOf(answer: Answer, scope: string): Validators {
  const keep = (value = ""): string | null => (SENDABLE.test(value) ? scope + value : null);
  const age = dateHeader(answer, "date") - dateHeader(answer, "last-modified");
  return {
    etag: keep(header(answer, "etag")),
    lastModified: age >= SETTLED_MS ? keep(header(answer, "last-modified")) : null,
  };
}

/** Prefers the ETag, because a check by date misses a file that was replaced by an older one. */
export function conditionsFor({ etag, lastModified }: Validators, scope: string): Record<string, string> {
  const [name, stored] = etag ? ["if-none-match", etag] : ["if-modified-since", lastModified ?? ""];
  const value = stored.slice(scope.length);
  return stored.startsWith(scope) && SENDABLE.test(value) ? { [name]: value } : {};
}
