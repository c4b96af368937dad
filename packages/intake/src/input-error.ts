import type { ReadOptions } from "@penstock/contracts";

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

/** Refuses a file that is damaged or of a format that we do not read. */
export const unreadable = (message: string): InputError => new InputError("unreadable_file", message);

/** Refuses a file that is over a limit. */
export const tooLarge = (message: string): InputError => new InputError("file_too_large", message);

/** Names an option as both the command line and the API spell it. */
export function optionName(option: keyof ReadOptions): string {
  return `--${option.replace(/[A-Z]/, (letter) => `-${letter.toLowerCase()}`)} (API: ${option})`;
}
