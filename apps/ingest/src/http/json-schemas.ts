import * as contracts from "@penstock/contracts";
import * as z from "zod";

type JsonSchema = z.core.JSONSchema.BaseSchema;
type Io = "input" | "output";

/** The contracts' objects and enums, under their own names. As input, most have fields that may be left out. */
function namesFor(io: Io): z.core.$ZodRegistry<{ id: string }> {
  const names = z.registry<{ id: string }>();
  for (const [name, schema] of Object.entries(contracts)) {
    if (schema instanceof z.ZodEnum) names.add(schema, { id: name });
    if (schema instanceof z.ZodObject)
      names.add(schema, { id: io === "output" || /^New|Request$/.test(name) ? name : `${name}Input` });
  }
  return names;
}

function tidy(schema: JsonSchema, io: Io): void {
  if (schema.format) delete schema.pattern;
  if (schema.minimum === Number.MIN_SAFE_INTEGER) delete schema.minimum;
  if (schema.maximum === Number.MAX_SAFE_INTEGER) delete schema.maximum;
  // Later releases may add fields to an answer.
  if (io === "output" && schema.properties) delete schema.additionalProperties;
}

export interface SchemaWriter {
  /** The named schemas that those written so far refer to. */
  components: Record<string, JsonSchema>;
  write(schema: z.core.$ZodType, io: Io): JsonSchema;
}

/** Turns zod schemas into those of an OpenAPI document. */
export function createSchemaWriter(): SchemaWriter {
  const names = { input: namesFor("input"), output: namesFor("output") };
  const components: SchemaWriter["components"] = {};
  return {
    components,
    write(schema, io) {
      // Wrapped, since zod gives a reference to a named schema only below the root.
      const converted = z.toJSONSchema(z.object({ schema }), {
        io,
        metadata: names[io],
        unrepresentable: "any",
        override: ({ jsonSchema }) => tidy(jsonSchema, io),
      });
      const { $defs, properties } = JSON.parse(
        JSON.stringify(converted).replaceAll("#/$defs/", "#/components/schemas/"),
      );
      Object.assign(components, $defs);
      return properties.schema;
    },
  };
}

/** The schema of changes that are merged into a value: every field optional at every depth, and no defaults. */
export function changesTo(schema: z.core.$ZodType): z.ZodType {
  if (schema instanceof z.ZodDefault || schema instanceof z.ZodPrefault) return changesTo(schema.unwrap());
  if (schema instanceof z.ZodNullable) return changesTo(schema.unwrap()).nullable();
  if (!(schema instanceof z.ZodObject)) return schema as z.ZodType;
  const fields = Object.entries(schema.shape).map(([name, field]) => [name, changesTo(field).optional()]);
  return z.object(Object.fromEntries(fields));
}
