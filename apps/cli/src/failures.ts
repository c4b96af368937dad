import type * as z from "zod";

export const EXIT = { succeeded: 0, couldNotRun: 1, usage: 2, incomplete: 3 } as const;

/** The command could not run. The message is for the user. */
export class CommandError extends Error {
  override readonly name = "CommandError";
}

/** The command line is wrong. */
export class UsageError extends Error {
  override readonly name = "UsageError";
}

const FILE_PROBLEMS: Record<string, string> = {
  ENOENT: "does not exist",
  ENOTDIR: "does not exist",
  EACCES: "may not be read",
  EISDIR: "is a folder",
};

/** The end of a sentence that starts with the file's name. */
export function fileProblem(error: unknown): string {
  const { code = "", message } = error as NodeJS.ErrnoException;
  return FILE_PROBLEMS[code] ?? `cannot be read (${code || message})`;
}

/** Checks what the user typed against the API's own schema, so that a mistake is found before a stack starts. */
export function checked<T>(schema: z.ZodType<T>, value: unknown, label: string): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const problems = result.error.issues.map(({ path, message }) =>
    [label, path.join("."), message].filter(Boolean).join(": "),
  );
  throw new UsageError(problems.join("\n"));
}
