import { once } from "node:events";
import type { Warning } from "@penstock/contracts";
import type { Globals } from "../globals.ts";
import { interruption } from "../interruption.ts";
import { oneLine, printable, toJson } from "./text.ts";

const CLEAR_LINE = "\r\x1b[K";
const CHUNK_CHARACTERS = 32 * 1024;

let failure: NodeJS.ErrnoException | undefined;
let statusShown = false;

export function watchOutput(): void {
  process.stdout.on("error", (error) => {
    failure ??= error;
  });
  process.stderr.on("error", () => undefined);
}

/** Throws if output was lost, unless the reader closed the pipe early, as `head` does. */
export async function flush(): Promise<void> {
  showStatus("");
  await Promise.all([process.stdout, process.stderr].map((out) => new Promise((end) => out.write("", end))));
  await new Promise(setImmediate);
  if (failure && failure.code !== "EPIPE" && failure.code !== "ECONNRESET") throw failure;
}

/** Shows a temporary last line on the terminal, which the next output replaces. */
export function showStatus(line: string): void {
  if (line || statusShown) process.stderr.write(CLEAR_LINE + line);
  statusShown = line !== "";
}

export function note(text: string): void {
  showStatus("");
  process.stderr.write(`${text}\n`);
}

export function warn(warnings: Warning[] = []): void {
  for (const { message } of warnings) note(`Warning: ${oneLine(message, 1000)}`);
}

export function print(...lines: string[]): void {
  showStatus("");
  if (!failure) process.stdout.write(`${lines.join("\n")}\n`);
}

export function printJson(value: unknown): void {
  print(toJson(value, 2));
}

/** Prints a command's result: `value` with --json, and otherwise the lines. */
export function printResult({ json }: Globals, value: unknown, ...lines: string[]): void {
  if (json) printJson(value);
  else print(...lines);
}

/** Prints no faster than standard output is read, and stops if its reader closes it. */
export async function printStream(chunks: AsyncIterable<string | Uint8Array>): Promise<void> {
  showStatus("");
  for await (const chunk of chunks) {
    if (failure) return;
    if (!process.stdout.write(chunk)) {
      await once(process.stdout, "drain", { signal: interruption }).catch(() =>
        interruption.throwIfAborted(),
      );
    }
  }
}

/** Streams `before`, a JSON array and `after`. `before` is held back at first, so that an early error prints nothing. */
export async function* jsonArray(
  before: string,
  elements: AsyncIterable<unknown> | Iterable<unknown>,
  after = "",
): AsyncGenerator<string> {
  let chunk = `${before}[`;
  let separator = "\n";
  for await (const element of elements) {
    chunk += separator + toJson(element);
    separator = ",\n";
    if (chunk.length < CHUNK_CHARACTERS) continue;
    yield chunk;
    chunk = "";
  }
  yield `${chunk}\n]${after}`;
}

/** A file or a pipe gets the exact bytes. For a terminal, control characters are removed. */
export function printDownload(bytes: AsyncIterable<Uint8Array>): Promise<void> {
  async function* text(): AsyncGenerator<string> {
    const decoder = new TextDecoder();
    for await (const chunk of bytes) yield printable(decoder.decode(chunk, { stream: true }));
  }
  return printStream(process.stdout.isTTY ? text() : bytes);
}

/** Prints `head` as JSON, with one more field that holds a list of any length. */
export function printJsonWithList(
  head: object,
  name: string,
  elements: AsyncIterable<unknown>,
): Promise<void> {
  return printStream(jsonArray(`${toJson(head).slice(0, -1)},"${name}":`, elements, "}\n"));
}
