import { createHash } from "node:crypto";
import type { Batch, Item, Output } from "@penstock/contracts";
import { counted, number, time } from "../terminal/format.ts";
import { SHEET_MARK } from "./check-out.ts";
import { SHEET_SCRIPT, SHEET_STYLE } from "./sheet-assets.ts";

/** `file` is relative to the --out folder. */
export type SavedOutput = Output & { file?: string };
export type SavedItem = Omit<Item, "outputs"> & { outputs?: SavedOutput[] | undefined };

interface ContactSheet {
  add(item: SavedItem): void;
  html(): string;
}

/** The sheet shows no more than these, since a browser would be slow and nobody looks at so many. */
const MOST_PICTURES = 10_000;
const MOST_PROBLEMS = 2000;

/** Sharp enough for a card on a dense screen. */
const PREVIEW_WIDTH = 400;

const escaped = (text: string): string => text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
const link = (file: string): string => escaped(encodeURI(file));
const label = ({ ref, position }: SavedItem): string =>
  `${escaped(ref)}${position > 1 ? ` <small>image ${position}</small>` : ""}`;

function picture(item: SavedItem, outputs: (Output & { file: string })[]): string {
  const distance = ({ width, format }: Output): number =>
    Math.abs(width - PREVIEW_WIDTH) + +(format === "jpeg");
  const preview = outputs.reduce((best, each) => (distance(each) < distance(best) ? each : best));
  const largest = outputs.reduce((best, each) => (each.width > best.width ? each : best));
  const sizes = new Map<string, string>();
  for (const { variant, requestedWidth, width, height, format, bytes, file } of outputs) {
    const key = `${variant}-${requestedWidth}`;
    const head = sizes.get(key) ?? `<li><span>${escaped(variant)} ${width}×${height}</span>`;
    sizes.set(
      key,
      `${head} <a href="${link(file)}" title="${number(Math.ceil(bytes / 1000))} kB">${format}</a>`,
    );
  }
  return `<figure data-find="${escaped(item.ref)}"><a href="${link(largest.file)}"><img loading="lazy" src="${link(preview.file)}" alt="${escaped(item.ref)}"></a>
<figcaption><b>${label(item)}</b>${item.warnings.map(({ message }) => `<p class="warning">${escaped(message)}</p>`).join("")}
<details><summary>${counted(outputs.length, "output")}</summary><ul>${[...sizes.values()].join("")}</ul></details></figcaption></figure>`;
}

function problem(item: SavedItem): string {
  const { code = "", message = "" } = item.reason ?? {};
  return `<tr data-find="${escaped(`${item.ref} ${item.state} ${code}`)}"><th>${label(item)}<td>${item.row}<td><span class="state">${item.state}</span>
<td><code>${code}</code> ${escaped(message)}<td class="source">${escaped(item.source?.slice(0, 300) ?? "")}`;
}

function section(title: string, shown: string[], count: number, [open, close]: [string, string]): string {
  if (count === 0) return "";
  const cut =
    count > shown.length ? `<p>The first ${number(shown.length)} are shown. results.csv has all.</p>` : "";
  return `<section><h2>${title} <small>${number(count)}</small></h2>${cut}${open}\n${shown.join("\n")}\n${close}</section>`;
}

/** A page with no outside assets, to look a batch over. */
export function createContactSheet(batch: Batch): ContactSheet {
  const pictures: string[] = [];
  const problems: string[] = [];
  const counts = { pictures: 0, problems: 0 };
  const title = escaped(batch.filename ?? "Thumbnails");
  const scriptHash = createHash("sha256").update(SHEET_SCRIPT).digest("base64");
  const problemTable =
    '<div class="scroll"><table><thead><tr><th>Ref<th>Row<th>State<th>Reason<th>Source<tbody>';
  return {
    add(item) {
      const saved = (item.outputs ?? []).flatMap(({ file, ...output }) =>
        file ? [{ ...output, file }] : [],
      );
      if (saved.length === 0 && ++counts.problems <= MOST_PROBLEMS) problems.push(problem(item));
      if (saved.length > 0 && ++counts.pictures <= MOST_PICTURES) pictures.push(picture(item, saved));
    },
    html: () => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
${SHEET_MARK}
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="script-src 'sha256-${scriptHash}'">
<title>${title} · contact sheet</title>
<style>${SHEET_STYLE}</style>
<header><div><h1>${title}</h1>
<p>${counted(batch.counts.requested, "item")} · preset ${escaped(batch.preset ?? "default")} · ${time(batch.createdAt)} ·
<a href="results.csv">results.csv</a> · <a href="results.jsonl">results.jsonl</a></p></div>
<input type="search" placeholder="Find a ref" aria-label="Find a ref"></header>
<main>
${section("Without thumbnails", problems, counts.problems, [problemTable, "</table></div>"])}
${section("Succeeded", pictures, counts.pictures, ['<div class="grid">', "</div>"])}
</main>
<footer>Batch ${batch.id}</footer>
<script>${SHEET_SCRIPT}</script>
</html>
`,
  };
}
