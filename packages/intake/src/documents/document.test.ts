import { deflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { limits, texts, withFile, zip } from "../../fixtures/files.ts";
import { isDocumentName, isImageFile } from "../file-kinds.ts";

function pdf(content: string | Buffer) {
  const stream = deflateSync(content);
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    "<</Type/Pages/Kids[3 0 R]/Count 1>>",
    "<</Type/Page/Parent 2 0 R/MediaBox[0 0 300 300]/Contents 4 0 R/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
    `<</Filter/FlateDecode/Length ${stream.length}>>stream\n${stream.toString("latin1")}\nendstream`,
  ];
  const body = objects.map((object, index) => `${index + 1} 0 obj${object}\nendobj\n`).join("");
  return Buffer.from(`%PDF-1.4\n${body}trailer<</Root 1 0 R>>`, "latin1");
}

const docx = (body: string) =>
  zip({ "word/document.xml": `<w:document><w:body>${body}</w:body></w:document>` });
const hello = pdf("BT /F 12 Tf 20 200 Td (Hello) Tj 0 -20 Td (world) Tj ET");
const png = Buffer.from(
  "89504e470d0a1a0a0000000d49484452000000010000000108060000001f15c4890000000049444154000000",
  "hex",
);
const small = { ...limits, documentBytes: 100 };

test.each([
  ["notes/a.txt", Buffer.from("id,text\r\ncaf\xe9", "latin1"), "id,text\ncafé"],
  ["a.md", "# Title\n\n<b>x</b>", "# Title\n\n<b>x</b>"],
  [
    "a.HTML",
    "<h1>Title</h1><script>x()</script><table><tr><td>a</td><td>b</td></tr></table>",
    "Title\n\na b",
  ],
  ["a.pdf", hello, "Hello\nworld"],
  [
    "a.docx",
    docx("<w:p><w:t>One</w:t><w:br/><w:delText>x</w:delText><w:t>two</w:t></w:p><w:p><w:t>3</w:t></w:p>"),
    "One\ntwo\n\n3",
  ],
  ["empty.txt", "", "empty_document"],
  ["scan.pdf", pdf(""), "empty_document"],
  ["broken.pdf", "%PDF-1.4\nnothing", "decode_failed"],
  ["broken.docx", docx("x").subarray(0, 60), "decode_failed"],
  ["error.pdf", "Not found", "decode_failed"],
  ["picture.txt", png, "unsupported_format"],
  ["long.txt", "x".repeat(101), "document_too_large"],
])("%s is one item under its name", async (filename, content, expected) => {
  expect(await texts(content, { filename, limits: small })).toEqual([[filename, expected]]);
});

test("a document that unpacks past the limit is rejected, and the next one is read", async () => {
  const files = [pdf(Buffer.alloc(100_000_000, " ")), docx(" ".repeat(20_000_000)), hello];
  const results = await Promise.all(files.map((file) => texts(file, { filename: "a.pdf", limits: small })));
  expect(results.map(([item]) => item?.[1])).toEqual([
    "document_too_large",
    "document_too_large",
    "Hello\nworld",
  ]);
});

test("images and documents are told from catalogues", async () => {
  expect(await withFile(png, isImageFile)).toBe(true);
  expect(await withFile('<?xml version="1.0"?>\n<svg/>', isImageFile)).toBe(true);
  expect(await withFile("BMW part,url\n1,a.jpg", isImageFile)).toBe(false);
  expect(["a.PDF", "a.md", "a.csv"].map(isDocumentName)).toEqual([true, true, false]);
});
