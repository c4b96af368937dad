import { type Draft, type Kind, maskRef } from "@penstock/contracts";
import { counted } from "../terminal/format.ts";
import { oneLine } from "../terminal/text.ts";
import type { InputFacts } from "./read-file.ts";

interface Remarks {
  see(draft: Draft): void;
  /** What the user should know about their inputs that no item's state shows. */
  lines(facts: InputFacts): string[];
}

const NAMED_FILES = 3;

export function createRemarks(kind: Kind): Remarks {
  const warnings = new Map<string, { count: number; example: string }>();
  return {
    see({ ref, warnings: given = [] }) {
      for (const { code, message } of given) {
        const { count = 0, example = `${oneLine(maskRef(ref), 60)}: ${oneLine(message)}` } =
          warnings.get(code) ?? {};
        warnings.set(code, { count: count + 1, example });
      }
    },
    lines({ skippedRows, skippedFiles }) {
      const wanted = kind === "summary" ? "a document" : "an image";
      const names = skippedFiles.slice(0, NAMED_FILES).map((name) => oneLine(name, 60));
      if (skippedFiles.length > NAMED_FILES) names.push("…");
      const files = `${counted(skippedFiles.length, "file")} that cannot be ${wanted}`;
      return [
        ...(skippedRows > 0 ? [`Skipped ${counted(skippedRows, "row")} without ${wanted}.`] : []),
        ...(names.length > 0 ? [`Skipped ${files}: ${names.join(", ")}`] : []),
        ...[...warnings.values()].map(
          ({ count, example }) => `Warning on ${counted(count, "item")}. ${example}`,
        ),
      ];
    },
  };
}
