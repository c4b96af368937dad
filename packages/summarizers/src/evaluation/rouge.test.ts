import { expect, test } from "vitest";
import { rouge, toWords } from "./rouge.ts";

test("ROUGE counts a shared word only as often as the reference has it", () => {
  const [summary, reference] = [toWords("The the cat sat"), toWords("the cat slept, all day long")];
  expect(rouge(1, summary, reference)).toBe((2 * 2) / (4 + 6));
  expect(rouge(2, summary, reference)).toBe((2 * 1) / (3 + 5));
  expect(rouge(2, [], [])).toBe(0);
});
