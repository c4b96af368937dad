import { expect, test } from "vitest";
import { images, read, zip } from "../../fixtures/files.ts";

const a = "https://h/a.jpg";
const inline = (...cells: string[]) =>
  `<row>${cells.map((cell) => `<c t="inlineStr"><is><t>${cell}</t></is></c>`).join("")}</row>`;

function workbook(sheets: Record<string, string>, strings: string[] = []) {
  const names = Object.keys(sheets);
  const tab = (name: string) =>
    `<sheet name="${name}" r:id="${name}" state="${name === "Hidden" ? "hidden" : "visible"}"/>`;
  return zip({
    "xl/workbook.xml": `<workbook><sheets>${names.map(tab).join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${names.map((name) => `<Relationship Id="${name}" Target="${name}.xml"/>`).join("")}</Relationships>`,
    "xl/styles.xml":
      '<styleSheet><numFmt numFmtId="164" formatCode="00000"/><cellXfs><xf numFmtId="0"/><xf numFmtId="164"/></cellXfs></styleSheet>',
    "xl/sharedStrings.xml": `<sst>${strings.map((text) => `<si>${text}</si>`).join("")}</sst>`,
    ...Object.fromEntries(
      names.map((name) => [
        `xl/${name}.xml`,
        `<worksheet><sheetData>${sheets[name]}</sheetData></worksheet>`,
      ]),
    ),
  });
}

test("cells are read as Excel shows them, on the rows that it numbers", async () => {
  const strings = Array.from({ length: 700 }, (_, index) => `<t>https://h/${index}.jpg</t>`);
  strings.push("<r><t>https://h/</t></r><r><t>b_x0020_c.jpg</t></r><rPh><t>x</t></rPh>");
  const sheet = `${inline("id", "note", "url")}
    <row r="4"><c r="A4" s="1"><v>123</v></c><c r="C4" t="s"><v>700</v></c></row>
    <row r="5"><c r="A5"><v>4.006381333931E+12</v></c><c r="C5" t="s"><v>256</v></c></row>
    <row r="6"><c r="C6" t="str"><f>HYPERLINK("${a}","see")</f><v>see</v></c></row>`;
  expect(await images(workbook({ One: sheet }, strings))).toEqual([
    "00123 1 https://h/b c.jpg",
    "4006381333931 1 https://h/256.jpg",
    `row-6 1 ${a}`,
  ]);
});

test("every visible sheet of products is read, and covers and hidden sheets are not", async () => {
  const table = (ref: string) => inline("sku", "image") + inline(ref, a);
  const file = workbook({
    Cover: inline("Images") + inline("Spring"),
    Hidden: table("h"),
    One: table("1"),
    Two: table(""),
  });
  expect(await images(file)).toEqual([`1 1 ${a}`, `Two-row-2 1 ${a}`]);
});

test.each([
  [
    "a workbook that is cut short",
    "unreadable_file",
    () => workbook({ One: inline("url") }).subarray(0, 200),
  ],
  ["an archive that is no workbook", "unreadable_file", () => zip({ "a.csv": "url" })],
  [
    "a workbook that unpacks to far more than its size",
    "file_too_large",
    () => workbook({ One: " ".repeat(40_000_000) }),
  ],
])("%s is refused", async (_name, code, file) => {
  await expect(read(file())).rejects.toMatchObject({ code });
});
