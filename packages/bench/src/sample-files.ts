import { deflateSync } from "node:zlib";
import { strToU8, zipSync } from "fflate";
import { exportOf, lines, newTexts } from "./documents.ts";

export type Content = string | Uint8Array;

const times = <T>(count: number, make: (n: number) => T): T[] =>
  Array.from({ length: count }, (_, n) => make(n));
const tagged = (tag: string, contents: string[]): string =>
  contents.map((content) => `<${tag}>${content}</${tag}>`).join("");
const zip = (parts: Record<string, string>): Uint8Array =>
  zipSync(Object.fromEntries(Object.entries(parts).map(([name, text]) => [name, strToU8(text)])));

const COLUMNS = ["id", "title", "price", "image_link"];
const imageUrl = (n: number): string => `https://shop.example/products/${n}/main.jpg`;
const product = (n: number): string[] => [`SKU-${n}`, `Théière no. ${n}`, "24.90", imageUrl(n)];
const table = (count: number): string[][] => [COLUMNS, ...times(count, product)];
const records = (count: number): object[] =>
  times(count, (n) => Object.fromEntries(product(n).map((cell, index) => [COLUMNS[index], cell])));

export const csv = (count: number): string => table(count).join("\r\n");
export const json = (count: number): string => JSON.stringify(records(count));
export const jsonLines = (count: number): string => lines(records(count));
export const urlList = (count: number): string => times(count, imageUrl).join("\n");

export function feed(count: number): string {
  const item = (n: number): string =>
    product(n)
      .map((cell, index) => tagged(`g:${COLUMNS[index]}`, [cell]))
      .join("");
  return `<?xml version="1.0"?><rss><channel>${tagged("item", times(count, item))}</channel></rss>`;
}

/** With its text in the table of shared strings, as Excel saves it. */
export function xlsx(count: number): Uint8Array {
  const strings: string[] = [];
  const cell = (text: string): string => `<c t="s"><v>${strings.push(`<t>${text}</t>`) - 1}</v></c>`;
  const rows = table(count).map((cells) => cells.map(cell).join(""));
  return zip({
    "xl/workbook.xml": '<workbook><sheets><sheet name="Products" r:id="1"/></sheets></workbook>',
    "xl/_rels/workbook.xml.rels": '<Relationships><Relationship Id="1" Target="1.xml"/></Relationships>',
    "xl/sharedStrings.xml": `<sst>${tagged("si", strings)}</sst>`,
    "xl/1.xml": `<worksheet><sheetData>${tagged("row", rows)}</sheetData></worksheet>`,
  });
}

export const plainTickets = (count: number): string => exportOf(newTexts(count));

export function jira(count: number): string {
  const row = (text: string, n: number): string => `T-${n},Late,${text},01/Jan/26 9:00 AM;agent;${text}\n`;
  return `Issue key,Summary,Description,Comment\n${newTexts(count).map(row).join("")}`;
}

/** Its bodies are HTML. */
export function zendesk(count: number): string {
  return lines(
    newTexts(count).map((text, id) => {
      const body = `<div><p>Hello,</p><p>${text}</p></div>`;
      return { id, subject: "Late", description: body, comments: [{ body }, { body: "<p>On its way.</p>" }] };
    }),
  );
}

const PARAGRAPHS_A_PAGE = 15;
const paragraphs = (pages: number): string[] => newTexts(pages * PARAGRAPHS_A_PAGE);

export const text = (pages: number): string => paragraphs(pages).join("\n\n");
export const html = (pages: number): string => `<!doctype html><body>${tagged("p", paragraphs(pages))}`;

export function docx(pages: number): Uint8Array {
  const runs = paragraphs(pages).map((each) => `<w:r><w:t>${each}</w:t></w:r>`);
  return zip({ "word/document.xml": `<w:document><w:body>${tagged("w:p", runs)}</w:body></w:document>` });
}

export function pdf(pages: number): Uint8Array {
  function page(n: number): string[] {
    const shown = paragraphs(1).flatMap((each) => each.split(/(?<=\.) /).map((line) => `(${line})'`));
    const stream = deflateSync(`BT /F 10 Tf 14 TL 50 800 Td ${shown.join(" ")} ET`).toString("latin1");
    return [
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>>>/Contents ${5 + 2 * n} 0 R>>`,
      `<</Filter/FlateDecode/Length ${stream.length}>>stream\n${stream}\nendstream`,
    ];
  }
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    `<</Type/Pages/Kids[${times(pages, (n) => `${4 + 2 * n} 0 R`).join(" ")}]/Count ${pages}>>`,
    "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ...times(pages, page).flat(),
  ];
  let file = "%PDF-1.4\n";
  let index = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [n, object] of objects.entries()) {
    index += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${n + 1} 0 obj\n${object}\nendobj\n`;
  }
  const trailer = `trailer<</Size ${objects.length + 1}/Root 1 0 R>>\nstartxref\n${file.length}\n%%EOF`;
  return Buffer.from(file + index + trailer, "latin1");
}
