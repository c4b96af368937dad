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

/** An option as both the command line and the API spell it. */
export function optionName(option: "idColumn" | "urlColumn" | "textColumn" | "baseUrl"): string {
  return `--${option.replace(/[A-Z]/, (letter) => `-${letter.toLowerCase()}`)} (API: ${option})`;
}
