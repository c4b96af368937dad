import { access, constants, stat } from "node:fs/promises";
import { type Draft, describeBytes, type Limits, type Reason } from "@penstock/contracts";
import { fileProblem } from "../failures.ts";

/** A draft with `file` waits for that file's upload. Its `name` is the path as the user knows it. */
export type LocalDraft = Draft & { file?: string };

export function rejected({ ref, position, row, name, url }: Draft, reason: Reason): Draft {
  return { ref, position, row, name, url, reason };
}

export function unreadable(error: unknown): Reason {
  const denied = (error as NodeJS.ErrnoException).code === "EACCES";
  return {
    code: denied ? "source_forbidden" : "source_not_found",
    message: `The file ${fileProblem(error)}.`,
  };
}

/** Makes every check that needs no reading of the file, so that a dry run finds these problems too. */
export async function imageDraft(draft: Draft, file: string, limits: Limits): Promise<LocalDraft> {
  try {
    const [stats] = await Promise.all([stat(file), access(file, constants.R_OK)]);
    if (!stats.isFile()) return rejected(draft, { code: "not_an_image", message: "This is not a file." });
    if (stats.size === 0) return rejected(draft, { code: "not_an_image", message: "The file is empty." });
    if (stats.size <= limits.imageBytes) return { ...draft, file };
    const message = `The file is over the limit of ${describeBytes(limits.imageBytes)} for an image.`;
    return rejected(draft, { code: "source_too_large", message });
  } catch (error) {
    return rejected(draft, unreadable(error));
  }
}
