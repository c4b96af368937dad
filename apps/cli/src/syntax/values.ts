import { Argument, type Command, InvalidArgumentError, Option } from "@commander-js/extra-typings";
import type { Globals } from "../globals.ts";

export type Program = Command<[], Globals & Record<string, unknown>>;

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

/** Refuses an empty value. It is usually a shell variable that was not set, and must not select the default. */
export function filled(text: string): string {
  if (text.trim() === "") throw new InvalidArgumentError("It is empty.");
  return text;
}

/** For values that travel in a header. */
export function ascii(text: string): string {
  if (!/^[ -~]+$/.test(filled(text))) throw new InvalidArgumentError("Use printable ASCII characters only.");
  return text;
}

export function idOf<Name extends string>(name: Name): Argument<`<${Name}>`, undefined, string> {
  return new Argument(`<${name}>`, `the ${name}'s id`).argParser(filled);
}

export function outOption(description: string): Option<"--out <path>", undefined, undefined, string> {
  return new Option("--out <path>", description).argParser(filled);
}

export function detachOption(): Option<"--detach"> {
  return new Option("--detach", "return at once, and leave the local stack running").conflicts("out");
}

export const SAVES_RESULTS = "save the results: a folder for thumbnails, a .csv or .jsonl file for summaries";
