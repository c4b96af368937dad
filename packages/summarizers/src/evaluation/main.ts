// Scores the builtin summarizer against opening-text baselines on a JSON Lines file of {text, summaries[]}.
import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import * as z from "zod";
import { splitSentences } from "../builtin/sentences.ts";
import { summarize } from "../builtin/summarize.ts";
import { rouge, toWords } from "./rouge.ts";

const Example = z.object({ text: z.string(), summaries: z.array(z.string()).min(1) });

function lead(text: string, sentences: number): string[] {
  return toWords(text.split("\n").flatMap(splitSentences).slice(0, sentences).join(" "));
}

const METHODS: Record<string, (text: string, summary: string) => string[]> = {
  builtin: (_, summary) => toWords(summary),
  "first sentences, as many": (text, summary) => lead(text, splitSentences(summary).length),
  "first words, as many": (text, summary) => toWords(text).slice(0, toWords(summary).length),
  "first three sentences": (text) => lead(text, 3),
};

function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

const [file] = process.argv.slice(2);
if (!file) {
  console.error("usage: evaluate FILE.jsonl, with a {text, summaries[]} object on each line");
  process.exit(2);
}
const examples = (await readFile(resolve(process.env.INIT_CWD ?? "", file), "utf8"))
  .split("\n")
  .filter((line) => line.trim())
  .map((line) => Example.parse(JSON.parse(line)))
  .map(({ text, summaries }) => ({ text, summary: summarize(text), references: summaries.map(toWords) }));

console.log(`${examples.length} documents. F1 × 100 against the best reference / the mean over references.`);
const rows = Object.entries(METHODS).map(([name, method]) => {
  const outputs = examples.map(({ text, summary, references }) => ({
    words: method(text, summary),
    references,
  }));
  const score = (n: number): string => {
    const scores = outputs.map(({ words, references }) =>
      references.map((other) => 100 * rouge(n, words, other)),
    );
    return `${mean(scores.map((each) => Math.max(...each))).toFixed(1)} / ${mean(scores.map(mean)).toFixed(1)}`;
  };
  const length = Math.round(mean(outputs.map(({ words }) => words.length)));
  return [name, { words: length, "ROUGE-1": score(1), "ROUGE-2": score(2) }];
});
console.table(Object.fromEntries(rows));
