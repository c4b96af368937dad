import { hash } from "node:crypto";
import type pg from "pg";
import sql, { type RawValue, Sql } from "sql-template-tag";
import { raise } from "./errors.ts";

class Prepared extends Sql {}

/**
 * Like `sql`, for a statement that runs so often that planning it each time would cost more than running it.
 * Postgres keeps its plan, so one plan must suit all of its values. Name the columns that it returns: with `*`,
 * a migration that adds a column makes it fail once on every open connection.
 */
export function prepared(strings: readonly string[], ...values: RawValue[]): Sql {
  return new Prepared(strings, values);
}

/** A value as a jsonb parameter; pg would send an array as a Postgres array. */
export function json(value: unknown): Sql {
  return sql`${JSON.stringify(value)}::jsonb`;
}

export const msAgo = (ms: number): Sql => sql`(now() - ${ms} * interval '1 ms')`;
export const secondsAgo = (seconds: number | Sql): Sql => sql`(now() - ${seconds} * interval '1 s')`;
export const daysAgo = (days: number): Sql => sql`(now() - ${days} * interval '1 day')`;

export async function run<Row>(client: pg.PoolClient, statement: Sql): Promise<Row[]> {
  const { text, values } = statement;
  const name = statement instanceof Prepared ? hash("sha1", text) : undefined;
  // Holds the socket back until the next tick, so that statements given together leave in one packet.
  const { stream } = client.connection;
  stream.cork();
  process.nextTick(() => stream.uncork());
  const result = await client.query({ name, text, values, rowMode: "array" }).catch(raise);
  const names = result.fields.map((field) =>
    field.name.replace(/_(.)/g, (_, next: string) => next.toUpperCase()),
  );
  return result.rows.map((cells) => {
    const row: Record<string, unknown> = {};
    for (const [index, column] of names.entries()) row[column] = cells[index];
    return row as Row;
  });
}
