import * as z from "zod";

/** The schema of changes that are merged into a value: every field optional at every depth, and no defaults. */
export function changesTo(schema: z.core.$ZodType): z.ZodType {
  if (schema instanceof z.ZodDefault || schema instanceof z.ZodPrefault) return changesTo(schema.unwrap());
  if (schema instanceof z.ZodNullable) return changesTo(schema.unwrap()).nullable();
  if (!(schema instanceof z.ZodObject)) return schema as z.ZodType;
  const fields = Object.entries(schema.shape).map(([name, field]) => [name, changesTo(field).optional()]);
  return z.strictObject(Object.fromEntries(fields));
}
