import type { Warning } from "@penstock/contracts";
import { isRecord } from "../formats/records.ts";
import { optionName } from "../input-error.ts";

/** The name of a field or column that says whether a message is public, such as `public` or `is_private`. */
export const PRIVACY_FLAG = /^(?:is[_-]?|jsd)?(?:public|private|internal)$/i;

const YES = /^\s*(?:true|yes|y|t|1|wahr|vrai|verdadero)\s*$/i;
const NO = /^\s*(?:false|no|n|f|0|falsch|faux|falso)\s*$/i;
const TYPE_FIELDS = ["type", "part_type"];

/** Tables and XML hold a flag's value as text, which a spreadsheet may have translated. */
export function flagsAsNote(name: string, value: unknown): boolean {
  return typeof value !== "object" && (/public/i.test(name) ? NO : YES).test(String(value));
}

/** Tells whether the export marks a comment as one that the customer cannot see. */
export function isNote(comment: Record<string, unknown>): boolean {
  const flags = Object.keys(comment).filter((name) => PRIVACY_FLAG.test(name) && comment[name] !== null);
  if (flags.some((name) => flagsAsNote(name, comment[name])) || isRestricted(comment)) return true;
  // A flag outranks the type, because some help desks also have public notes.
  return flags.length === 0 && TYPE_FIELDS.some((field) => comment[field] === "note");
}

/** Jira restricts a comment to a role or group with `visibility`, and its service desk with a property. */
function isRestricted({ visibility, properties }: Record<string, unknown>): boolean {
  if (isRecord(visibility)) return Object.keys(visibility).length > 0;
  if (typeof visibility === "string" && /^(?:private|internal)$/i.test(visibility)) return true;
  return [properties]
    .flat()
    .filter(isRecord)
    .some(({ key, value }) => key === "sd.public.comment" && isRecord(value) && isNote(value));
}

export function notesLeftOut(count: number): Warning {
  const [notes, them] = count === 1 ? ["note was", "it"] : ["notes were", "them"];
  return {
    code: "private_notes_omitted",
    message: `${count} internal ${notes} left out. Set ${optionName("privateNotes")} to include ${them}.`,
  };
}
