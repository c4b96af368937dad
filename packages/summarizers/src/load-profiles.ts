import { readFile } from "node:fs/promises";
import { Profiles } from "@penstock/contracts";
import type * as z from "zod";

function describeIssue(issue: z.core.$ZodIssue): string {
  const [profile, ...field] = issue.path.map(String);
  if (profile === undefined) return issue.message;
  const message = issue.code === "invalid_key" ? (issue.issues[0]?.message ?? issue.message) : issue.message;
  return `profile "${profile}"${field.length > 0 ? `, ${field.join(".")}` : ""}: ${message}`;
}

function parseJson(file: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    // The parser's own message quotes the file, where someone may have pasted a key.
    const position = /at position (\d+)/.exec(String(error))?.[1];
    const where = position ? ` at line ${text.slice(0, Number(position)).split("\n").length}` : "";
    throw new Error(`${file} is not valid JSON${where}; comments and trailing commas are not allowed`);
  }
}

/** The profiles in the operator's file; none without a file. */
export async function loadProfiles(file: string | undefined): Promise<Profiles> {
  if (!file) return {};
  const bytes = await readFile(file).catch((error: NodeJS.ErrnoException) => {
    throw new Error(`cannot read the profiles file ${file} (${error.code})`);
  });
  const profiles = Profiles.safeParse(parseJson(file, new TextDecoder().decode(bytes)));
  if (!profiles.success) throw new Error(`${file}: ${profiles.error.issues.map(describeIssue).join("; ")}`);
  return profiles.data;
}
