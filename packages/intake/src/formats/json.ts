import type { Limits } from "@penstock/contracts";
import { Tokenizer, TokenParser, TokenType } from "@streamparser/json";
import { InputError, unreadable } from "../input-error.ts";
import type { Row } from "../reading.ts";
import { isRecordLine, jsonLines, LONG_INTEGER, parseLine } from "./json-lines.ts";
import { isRecord, recordRows } from "./records.ts";
import { MAX_DEPTH, MAX_VALUES, rowLimit, rowTooLarge } from "./row-limits.ts";
import { textChunks } from "./text.ts";

/** The field that holds the records in an API's answer, such as `{"tickets": […], "count": 2}`. */
const LIST_FIELD =
  /^(?:products|items|tickets|issues|documents|data|results|records|rows|entries|resources|value|nodes|edges)$/i;

/** Reads an array, JSON Lines, or objects one after another, whatever the file's extension says. */
export function jsonRows(file: string, head: string, limits: Limits): AsyncGenerator<Row[]> {
  async function* records(): AsyncGenerator<unknown[]> {
    for await (const values of isJsonLines(head) ? jsonLines(file, limits) : streamedValues(file, limits)) {
      yield values.flatMap((value) => recordsIn(value, 0));
    }
  }
  return recordRows(records());
}

/** We prefer to read line by line, because a broken record, even the first, then spoils no other. */
function isJsonLines(head: string): boolean {
  const [first = "", ...others] = head.split("\n", 20).filter(isRecordLine);
  // Only the line reader can skip a comment or a Markdown fence above the first record.
  const hasRemark = !head.trimStart().startsWith(first.trim());
  if (hasRemark && parseLine(first) !== undefined) return true;
  if (!first.trim().startsWith("{") || others.length === 0) return false;
  if (isRecord(parseLine(first))) return true;
  const opensList = /[[{]\s*$/.test(first) || first.split("[").length > first.split("]").length;
  return !opensList && others.some((line) => line.startsWith("{") && isRecord(parseLine(line)));
}

/** Takes off wrappers such as `{"data": {"products": […]}}` and `{"ticket": {…}}`. */
function recordsIn(value: unknown, depth: number): unknown[] {
  if (Array.isArray(value) && depth === 0 && value.every(isRecord)) return value;
  if (!isRecord(value) || depth > 4 || isIdentified(value)) return [value];
  const fields = Object.entries(value);
  const holdsRecords = ([name, field]: [string, unknown]): boolean =>
    Array.isArray(field)
      ? (LIST_FIELD.test(name) || (fields.length === 1 && depth === 0)) && field.every(isRecord)
      : isRecord(field) &&
        (fields.length === 1 ||
          (LIST_FIELD.test(name) && Object.keys(field).some((key) => LIST_FIELD.test(key))));
  const inner = fields.find(holdsRecords);
  return inner ? [inner[1]].flat().flatMap((record) => recordsIn(record, depth + 1)) : [value];
}

class ExactTokenizer extends Tokenizer {
  protected override parseNumber(digits: string): number {
    // The library passes on whatever this returns.
    return LONG_INTEGER.test(digits) ? (digits as unknown as number) : Number(digits);
  }
}

/** Yields the elements of a top-level array or of a list field as they arrive, or else each top-level value. */
async function* streamedValues(file: string, limits: Limits): AsyncGenerator<unknown[]> {
  const tokenizer = new ExactTokenizer();
  const parser = new TokenParser({ separator: "" });
  let values: unknown[] = [];
  let hasStreamed = false;
  let count = 0;
  let depth = 0;
  // These two count from the end of the last record.
  let characters = 0;
  let tokens = 0;

  const emit = (value: unknown): void => {
    values.push(value);
    count++;
    characters = 0;
    tokens = 0;
  };
  tokenizer.onToken = (info) => {
    if (info.token === TokenType.LEFT_BRACE || info.token === TokenType.LEFT_BRACKET) depth++;
    if (info.token === TokenType.RIGHT_BRACE || info.token === TokenType.RIGHT_BRACKET) depth--;
    if (++tokens > 4 * MAX_VALUES || depth > MAX_DEPTH) throw rowTooLarge(count + 1, limits);
    parser.write(info);
  };
  parser.onValue = ({ value, parent, stack }) => {
    if (stack.length === 0) {
      if (!hasStreamed && !Array.isArray(value)) emit(value);
      hasStreamed = false;
    } else if (
      Array.isArray(parent) &&
      (stack.length === 1 || (stack.length === 2 && isListField(stack[1])))
    ) {
      emit(parent.pop());
      hasStreamed = true;
    }
  };

  const broken = (how: string): InputError =>
    unreadable(`The JSON ${how} record ${count + 1}. Correct it there, or export the file again.`);
  for await (const chunk of textChunks(file)) {
    characters += chunk.length;
    if (characters > rowLimit(limits)) throw rowTooLarge(count + 1, limits);
    try {
      // A byte order mark is left over where files were joined.
      tokenizer.write(chunk.replaceAll("\uFEFF", ""));
    } catch (error) {
      // The parser's own message quotes the text.
      throw error instanceof InputError
        ? error
        : broken("is not valid (look for a comment, a stray comma or NaN) at");
    }
    yield values;
    values = [];
  }
  if (depth > 0) throw broken("breaks off in");
}

function isListField(field: { key?: unknown; value?: unknown } | undefined): boolean {
  return LIST_FIELD.test(String(field?.key)) && isRecord(field?.value) && !isIdentified(field.value);
}

/** An object with an id is a record and not a wrapper, whatever lists it holds. */
function isIdentified(record: Record<string, unknown>): boolean {
  return "id" in record || "ref" in record || "sku" in record;
}
