import type { Limits } from "@penstock/contracts";
import { openArchive } from "../formats/zip.ts";
import { unreadable } from "../input-error.ts";
import { unpackedLimit } from "./bounds.ts";

// Word does not show these: the second copy of a text box, the old place of moved text, and tab stops.
const UNSEEN = new Set(["Fallback", "moveFrom", "pPr"]);
const MARKS = new Map([
  ["tab", "\t"],
  ["br", "\n"],
  ["cr", "\n"],
  ["noBreakHyphen", "-"],
]);

/** Reads the body and its notes, with tracked changes accepted. It stops once the text is over the limit. */
export async function docxText(file: string, limits: Limits): Promise<string> {
  const archive = await openArchive(file, unpackedLimit(limits));
  let text = "";
  let inText = false;
  let unseen = 0;
  let cells = 0;
  const add = (more: string | undefined): void => {
    if (more && unseen === 0 && text.length <= 2 * limits.documentBytes) text += more;
  };
  try {
    const body = archive.names.find((name) => /^word\/document\d*\.xml$/.test(name));
    if (!body) throw unreadable("This is a ZIP archive but not a Word document.");
    for (const part of [body, "word/footnotes.xml", "word/endnotes.xml"]) {
      await archive.read(part, {
        open(name) {
          if (UNSEEN.has(name)) unseen++;
          if (name === "tc") cells++;
          inText = name === "t";
          add(MARKS.get(name));
        },
        text: (more) => add(inText ? more : ""),
        close(name) {
          inText = false;
          if (name === "p") add(cells > 0 ? " " : "\n\n");
          if (name === "tr" || name === "tbl") add("\n");
          if (name === "tc") cells--;
          if (UNSEEN.has(name)) unseen--;
        },
      });
    }
  } finally {
    archive.close();
  }
  return text.length > 2 * limits.documentBytes
    ? text
    : text.replace(/ \n/g, "\n").replace(/\n{3,}/g, "\n\n");
}
