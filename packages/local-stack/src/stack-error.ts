export type StackErrorCode = "stack_running" | "program_missing" | "start_failed";

/** A failure whose message is meant for the user, and needs no stack trace. */
export class StackError extends Error {
  override readonly name = "StackError";
  readonly code: StackErrorCode;

  constructor(code: StackErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}
