import fc from "fast-check";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { images, limits, read, texts } from "../../fixtures/files.ts";
import { RowCutter } from "./delimited.ts";

const a = "https://h/a.jpg";
const clean = `id,title,url\n00123,"Table, oak",https://h/é€.jpg\n2,"two\nlines",${a}\n`;
const semicolons = clean.replace(/,(?! )/g, ";");
const rows = (count: number) => Array.from({ length: count }, (_, index) => `r${index},t,${a}\n`).join("");

test.each([
  ["semicolons", semicolons],
  ["a sep= line", `sep=;\r\n${semicolons}`],
  ["tabs in UTF-16", iconv.encode(clean.replace(/,(?! )/g, "\t"), "utf-16le", { addBOM: true })],
  ["UTF-16 without a mark", iconv.encode(clean, "utf-16be")],
  ["a byte order mark", `\uFEFF${clean}`],
  ["Windows-1252", iconv.encode(clean, "windows-1252")],
  ["CRLF", clean.replaceAll("\n", "\r\n")],
  ["CR", clean.replaceAll("\n", "\r")],
  ["a title and empty rows", `Images\n,,\n${clean}\n,,\n`],
  ["a padded header", clean.replace("id,title,url", " ID , Title , URL ")],
  ["spaces around quoted cells", clean.replace(/,("[^"]*"),/g, ", $1 , ")],
  ["ragged rows", clean.replace("url", "url,note").replace(a, `${a},,,`)],
  ["ids guarded as formulas", clean.replace("00123", '="00123"')],
])("a file with %s gives the same items as a clean one", async (_name, file) => {
  expect(await images(file)).toEqual(["00123 1 https://h/é€.jpg", `2 1 ${a}`]);
});

test.each(["windows-1252", "utf-8"])(
  "a big file in %s is read right although its first accent comes late",
  async (encoding) => {
    const found = await images(
      iconv.encode(
        `id,t,url
${rows(20_000)}é,t,${a}`,
        encoding,
      ),
    );
    expect(found.at(-1)).toBe(`é 1 ${a}`);
  },
);

test.each(["Ñu", "Größe", "£5 ®", "ÄÖÜ-1", "ação", "SØ-2", "café", "l’été", "ÉÈ", "ü", "Ölçü"])(
  "the ref %s survives each encoding that Windows saves in",
  async (ref) => {
    for (const encoding of ["windows-1252", "utf-8", "utf-16le", "utf-16be"]) {
      const file = iconv.encode(
        `id,url
${ref},${a}
`,
        encoding,
        { addBOM: encoding !== "windows-1252" },
      );
      expect(await images(file), encoding).toEqual([`${ref} 1 ${a}`]);
    }
  },
);

test("a line longer than a chunk keeps every character", async () => {
  const text = "é漢😀".repeat(30_000);
  expect(await texts(`id,text\n1,${text}`)).toEqual([["1", text]]);
});

test.each([
  ["never closed", `${rows(3)}`],
  ["met by a quoted cell", `${rows(2)}x,"t",${a}\n`],
  ["met by another stray quote", `${rows(2)}x,12",${a}\n`],
  ["followed by more than a row may hold", rows(60_000)],
])("a quote that is %s rejects its own row and no other", async (_name, rest) => {
  const { drafts } = await read(`id,t,url\nbad,"oops,${a}\n${rest}`, {
    limits: { ...limits, documentBytes: 1000 },
  });
  expect(drafts[0]).toMatchObject({ ref: "bad", row: 2, reason: { code: "invalid_row" } });
  expect(drafts.filter((draft) => !draft.reason)).toHaveLength(rest.split("\n").length - 1);
  expect(drafts[1]).toMatchObject({ ref: "r0", row: 3 });
});

test("quotes that were not doubled stay in the text", async () => {
  expect(await texts('id,text\n1,"It says "no" twice"\n2,ok')).toEqual([
    ["1", 'It says "no" twice'],
    ["2", "ok"],
  ]);
});

test("an unquoted comma never cuts a URL or a text short unnoticed", async () => {
  expect(await images(`id,url\n1,https://h/w_1,h_1/a.jpg\n2,${a},note`)).toEqual([
    "1 1 invalid_row",
    `2 1 ${a}`,
  ]);
  expect(await texts("id,text\n1,Hello, world")).toEqual([["1", "Hello, world"]]);
  expect(await texts("id,text,status\n1,Hello, world,open")).toEqual([["1", "invalid_row"]]);
});

function cut(text: string, size: number) {
  const cutter = new RowCutter(",", limits);
  const found = [];
  for (let at = 0; at < text.length; at += size) found.push(...cutter.write(text.slice(at, at + size)));
  return [...found, ...cutter.end()].flat();
}

const awkward = fc.string({ unit: fc.constantFrom("a", "é", ",", '"', "\n", " ") });

test("well-formed cells come back as they were, whatever they hold", () => {
  const table = fc.array(fc.tuple(awkward, awkward, awkward), { minLength: 1 });
  const property = fc.property(table, fc.integer({ min: 1, max: 50 }), (cells, size) => {
    const text = cells
      .map((row) => row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(", "))
      .join("\n");
    expect(cut(text, size).map((row) => row.cells)).toEqual(cells);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("whatever one line holds, the rows after it survive", () => {
  const line = awkward.map((text) => text.replaceAll("\n", ""));
  const property = fc.property(line, (damaged) => {
    const found = cut(`id,t,url\n${damaged}\n1,"x",u\n2,y,u\n`, 7);
    expect(found.slice(-2)).toEqual([
      { number: 3, cells: ["1", "x", "u"] },
      { number: 4, cells: ["2", "y", "u"] },
    ]);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
