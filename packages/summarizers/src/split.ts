import { weigh, weightAt } from "./estimate.ts";

export interface Size {
  weight: number;
  length: number;
}

/** Where a part may end, best first. */
const BOUNDARIES = ["\n\n", "\n", ". ", "。", "? ", "! ", "，", " "];

/** The share of a part that may be given up to end it at a boundary. */
const SLACK = 0.15;

export function sizeOf(text: string): Size {
  return { weight: weigh(text), length: text.length };
}

function boundaryBefore(text: string, end: number): number {
  const from = end - Math.floor(end * SLACK);
  const tail = text.slice(from, end);
  for (const boundary of BOUNDARIES) {
    const index = tail.lastIndexOf(boundary);
    if (index >= 0) return from + index + boundary.length;
  }
  const splitsPair = (text.codePointAt(end - 1) ?? 0) > 0xffff;
  return splitsPair ? end - 1 : end;
}

/** Parts of about equal size, none over `limit`, which joined are the text. */
export function splitText(text: string, limit: Size): string[] {
  const parts: string[] = [];
  let rest = text;
  let restWeight = weigh(text);
  while (restWeight > limit.weight || rest.length > limit.length) {
    const count = Math.ceil(Math.max(restWeight / limit.weight, rest.length / limit.length));
    const target = Math.min(limit.weight, (restWeight / count) * (1 + SLACK / 2));
    const last = Math.min(rest.length, limit.length);
    let end = 0;
    for (let weight = weightAt(rest, 0); end < last && weight <= target; weight += weightAt(rest, end)) end++;
    const part = rest.slice(0, boundaryBefore(rest, Math.max(end, 2)));
    // A part that starts within a run of one character weighs a little more alone than it did in place.
    const inPlace = weightAt(rest, part.length);
    rest = rest.slice(part.length);
    restWeight += weightAt(rest, 0) - inPlace - weigh(part);
    parts.push(part);
  }
  return rest ? [...parts, rest] : parts;
}
