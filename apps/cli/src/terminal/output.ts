import { once } from "node:events";
import { interruption } from "../interruption.ts";
import { toJson } from "./text.ts";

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

/** Throws if output was lost, unless it was to a reader that had seen enough, as `head` has. */
export async function flush(): Promise<void> {
  showStatus("");
  await Promise.all([process.stdout, process.stderr].map((out) => new Promise((end) => out.write("", end))));
  await new Promise(setImmediate);
  if (failure && failure.code !== "EPIPE" && failure.code !== "ECONNRESET") throw failure;
}

/** The terminal's last line, which the next output replaces. */
export function showStatus(line: string): void {
  if (line || statusShown) process.stderr.write(CLEAR_LINE + line);
  statusShown = line !== "";
}

export function note(text: string): void {
  showStatus("");
  process.stderr.write(`${text}\n`);
}

export function print(...lines: string[]): void {
  showStatus("");
  if (!failure) process.stdout.write(`${lines.join("\n")}\n`);
}

export function printJson(value: unknown): void {
  print(toJson(value, 2));
}

/** Prints no faster than the reader reads, and stops once it has gone. */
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

/** A JSON array of any length, an element to a line. `before` waits with it, so an early error prints nothing. */
export async function* jsonArray(
  before: string,
  elements: AsyncIterable<unknown> | Iterable<unknown>,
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
  yield `${chunk}\n]`;
}
