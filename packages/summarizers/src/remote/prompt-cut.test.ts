import { expect, test } from "vitest";
import { wasCut } from "./prompt-cut.ts";

// About 4,400 tokens.
const PROSE = "The parcel left our depot on Monday and never arrived. ".repeat(400);

test.each([
  ["half of a 4,096-token context", PROSE, 2050],
  ["a whole context, fewer tokens than there are words", PROSE + PROSE.slice(0, 2000), 4096],
  ["a fraction of the prompt", PROSE, 700],
  ["a fraction of a Chinese prompt", "包裹在运输途中丢失，我们已经重新发货。".repeat(500), 1500],
])("a server that read %s has cut it", (_, text, reported) => {
  expect(wasCut(text, reported)).toBe(true);
});

test.each([
  ["a token a word", PROSE, 4000],
  ["a prompt that happens to be the size of a context", PROSE, 4096],
  ["long words", "internationalization responsibilities ".repeat(500), 1100],
  ["padding", `Total${" ".repeat(400)}\n\n\n`.repeat(100), 250],
  ["ruled lines", `${"=".repeat(80)}\n`.repeat(300), 330],
  ["a prompt that it had cached", PROSE, 1],
  ["a short ticket", "Where is my order? ".repeat(20), 30],
  ["Chinese, at two characters a token", "包裹在运输途中丢失，我们已经重新发货。".repeat(500), 4700],
])("a server that counts few tokens for %s has not", (_, text, reported) => {
  expect(wasCut(text, reported)).toBe(false);
});
