import { createHash } from "node:crypto";

export interface Dice {
  /** A whole number from `least` to `most`. */
  between(least: number, most: number): number;
  pick<T>(choices: readonly T[]): T;
}

/** The same seed gives the same throws. */
export function createDice(seed: string): Dice {
  let thrown = 0;
  const between: Dice["between"] = (least, most) =>
    least + (createHash("sha256").update(`${seed} ${thrown++}`).digest().readUInt32BE() % (most - least + 1));
  return { between, pick: <T>(choices: readonly T[]) => choices[between(0, choices.length - 1)] as T };
}
