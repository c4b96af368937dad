import { describeBytes, type Limits } from "@penstock/contracts";

type InputErrorCode =
  "no_items" | "no_usable_column" | "unreadable_file" | "file_too_large" | "too_many_items";

/** The whole file is refused. The message names the cause and the fix. */
export class InputError extends Error {
  override readonly name = "InputError";
  readonly code: InputErrorCode;

  constructor(code: InputErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

/** The most that one row or record may hold: a document at its limit, with room for markup and escapes. */
export function rowLimit(limits: Limits): number {
  return Math.max(4 * limits.documentBytes, 1024 * 1024);
}

export function rowTooLarge(row: number, limits: Limits): InputError {
  return new InputError(
    "file_too_large",
    `Row ${row} is over the limit of ${describeBytes(rowLimit(limits))} for one row. Shorten or remove it, and check that its quotes are closed.`,
  );
}

/** An option as both the command line and the API spell it. */
export function optionName(option: "idColumn" | "urlColumn" | "textColumn" | "baseUrl"): string {
  return `--${option.replace(/[A-Z]/, (letter) => `-${letter.toLowerCase()}`)} (API: ${option})`;
}
