import { Parser } from "htmlparser2";
import { InputError } from "../input-error.ts";
import { MAX_DEPTH } from "./row-limits.ts";

// Markup that runs this long without an event is no real tag, comment or CDATA section.
const MAX_TOKEN = 20 * 1024 * 1024;

/** Names come without their namespace prefix; `tag` is the name as written. */
export interface XmlHandler {
  open(name: string, attributes: Record<string, string>, tag: string): void;
  text(text: string): void;
  /** `unmatched`: the closing tag is missing. */
  close(name: string, unmatched: boolean): void;
}

/**
 * Feeds XML to a handler, pausing after each chunk. The parser forgives a bare `&`, which feeds often have,
 * and expands no entity that the file defines.
 */
export async function* walkXml(chunks: AsyncIterable<string>, handler: XmlHandler): AsyncGenerator<void> {
  let depth = 0;
  let openedAt = -1;
  let idle = 0;
  const local = (tag: string): string => tag.slice(tag.indexOf(":") + 1);
  const parser: Parser = new Parser(
    {
      onopentag(tag, attributes) {
        if (++depth > MAX_DEPTH)
          throw new InputError(
            "file_too_large",
            `The XML is nested deeper than the limit of ${MAX_DEPTH} levels.`,
          );
        openedAt = parser.endIndex;
        idle = 0;
        handler.open(local(tag), attributes, tag);
      },
      ontext: (text) => handler.text(text),
      onclosetag(tag, isImplied) {
        depth--;
        idle = 0;
        handler.close(local(tag), isImplied && parser.endIndex !== openedAt);
      },
    },
    { xmlMode: true },
  );
  for await (const chunk of chunks) {
    idle += chunk.length;
    if (idle > MAX_TOKEN)
      throw new InputError("file_too_large", "An XML element is over the limit of 20 MB.");
    parser.write(chunk);
    yield;
  }
  if (depth > 0)
    throw new InputError("unreadable_file", "The XML breaks off before its end. Export the file again.");
}
