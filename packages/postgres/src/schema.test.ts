import { readFileSync } from "node:fs";
import { createDatabase } from "@penstock/testkit/database";
import sql from "sql-template-tag";
import { expect, onTestFinished, test } from "vitest";
import { openDatabase } from "./database.ts";

// Read from the catalogue, since what pg_dump writes differs between versions of Postgres.
const TABLES = sql`
  select format(E'create table %s (\n  %s\n)%s;', relname, array_to_string(
    array(
      select concat(attname, ' ', format_type(atttypid, atttypmod),
        (select ' collate "C"' from pg_collation where oid = attcollation and collname = 'C'),
        case when attnotnull then ' not null' end, case when attidentity <> '' then ' generated always as identity' end,
        (select ' default ' || pg_get_expr(adbin, adrelid) from pg_attrdef where adrelid = t.oid and adnum = attnum))
      from pg_attribute where attrelid = t.oid and attnum > 0 and not attisdropped order by attnum
    ) || array(
      select pg_get_constraintdef(oid, true) from pg_constraint
      where conrelid = t.oid and contype in ('p', 'u', 'f', 'c') order by conname
    ), E',\n  '), ' with (' || array_to_string(reloptions, ', ') || ')')
    || array_to_string(array['']::text[] || array(
      select pg_get_indexdef(indexrelid, 0, true) || ';' from pg_index
      where indrelid = t.oid and not exists (select from pg_constraint where conindid = indexrelid)
      order by indexrelid::regclass::text collate "C"
    ) || array(
      select pg_get_triggerdef(oid, true) || ';' from pg_trigger where tgrelid = t.oid and not tgisinternal order by tgname
    ), E'\n') as text
  from pg_class t where relkind = 'r' and relnamespace = 'public'::regnamespace order by relname`;

const FUNCTIONS = sql`
  select format('create function %s(%s) returns %s language plpgsql as $$%s$$;',
    proname, pg_get_function_arguments(oid), pg_get_function_result(oid), prosrc) as text
  from pg_proc where pronamespace = 'public'::regnamespace order by proname`;

const FILE = new URL("../schema.sql", import.meta.url);

/** Each line with the name of what it defines: a table, a part of one, or a function. A function's body has none. */
function named(text) {
  let owner = "";
  return text.split("\n").map((line) => {
    const head = /^create (table|function) \w+/.exec(line)?.[0];
    owner = head ?? owner;
    const part = owner.startsWith("create table") && /^( {2}\w+|CREATE .*? ON)/.exec(line)?.[0];
    return { line, name: head ?? (part ? owner + part : undefined) };
  });
}

/** The dump, with the comments that were written in the file put back above the same lines. */
function withComments(dump, file) {
  const comments = new Map();
  let block = "";
  for (const { line, name } of named(file)) {
    if (name) comments.set(name, block);
    block = line.trim().startsWith("--") ? `${block}${line}\n` : "";
  }
  return named(dump)
    .map(({ line, name }) => (comments.get(name) ?? "") + line)
    .join("\n");
}

test("schema.sql shows the schema that the migrations make", async () => {
  const db = openDatabase(await createDatabase());
  onTestFinished(() => db.close());
  const parts = [...(await db.query(TABLES)), ...(await db.query(FUNCTIONS))];
  const dump = `${parts.map((part) => part.text).join("\n\n")}\n`;
  await expect(withComments(dump, readFileSync(FILE, "utf8"))).toMatchFileSnapshot(FILE.pathname);
});
