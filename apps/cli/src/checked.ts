import type * as z from "zod";
import { UsageError } from "./failures.ts";

/** What the user typed, held to the API's own schema before anything is started. */
export function checked<T>(schema: z.ZodType<T>, value: unknown, label: string): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const problems = result.error.issues.map(({ path, message }) =>
    [label, path.join("."), message].filter(Boolean).join(": "),
  );
  throw new UsageError(problems.join("\n"));
}
