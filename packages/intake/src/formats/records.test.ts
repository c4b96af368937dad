import { expect, test } from "vitest";
import { images, read } from "../../fixtures/files.ts";

const [a, b] = ["https://h/a.jpg", "https://h/b.jpg"];
const records = [
  {
    id: "01",
    images: [
      { src: b, position: 2 },
      { src: a, position: 1 },
    ],
  },
  { id: 2, image: a },
];
const lines = records.map((record) => JSON.stringify(record));

test.each([
  ["an array", JSON.stringify(records, null, 2)],
  ["JSON Lines", `${lines.join("\r\n\r\n")}\r\n`],
  ["JSON Lines in a fence", `\`\`\`json\n${lines.join("\n")}\n\`\`\`\n`],
  ["objects one after another", records.map((record) => JSON.stringify(record, null, 2)).join("\n")],
  ["an API's answer", JSON.stringify({ count: 2, products: records, next: null })],
  ["an answer with a record a line", `{"items":[\n${lines.join(",\n")}\n]}`],
  ["a nested answer", JSON.stringify({ data: { products: records } })],
])("%s gives its records", async (_name, file) => {
  expect(await images(file)).toEqual([`01 1 ${a}`, `01 2 ${b}`, `2 1 ${a}`]);
});

test("an id too long for a number keeps its digits", async () => {
  const record = `{"id": 12345678901234567891, "url": "${a}"}`;
  for (const file of [`[${record}]`, `${record}\n${record}`]) {
    expect(await images(file)).toEqual([`12345678901234567891 1 ${a}`]);
  }
});

test("a broken line is one rejected item, even the first", async () => {
  expect(await images(`{"id": 1, "url\n${lines[1]}\n17`)).toEqual([
    "row-1 1 invalid_row",
    `2 1 ${a}`,
    "row-3 1 invalid_row",
  ]);
});

test("a broken array is refused, naming the record and quoting nothing", async () => {
  for (const file of [`[${lines[0]}, {"id": secret}]`, `[${lines[0]}, {"id": "secret`]) {
    const error = await read(file).catch((thrown) => thrown);
    expect(error).toMatchObject({ code: "unreadable_file", message: expect.stringContaining("record 2") });
    expect(error.message).not.toContain("secret");
  }
});

test("Google's feed is read as RSS and as Atom", async () => {
  const fields = `<g:id>01</g:id><g:gtin/><g:additional_image_link><![CDATA[ ${b}?x&y ]]></g:additional_image_link><g:image_link>${a}?x&amp;y&z</g:image_link><g:additional_image_link>${b}</g:additional_image_link>`;
  const expected = [`01 1 ${a}?x&y&z`, `01 2 ${b}?x&y`, `01 3 ${b}`];
  expect(await images(`<?xml version="1.0"?><rss><channel><item>${fields}</item></channel></rss>`)).toEqual(
    expected,
  );
  expect(await images(`<feed><id>f</id><entry><id>tag:1</id>${fields}</entry></feed>`)).toEqual(expected);
});

test("an item with an unclosed element is rejected, and a feed that breaks off is refused", async () => {
  const feed = `<rss><item><g:id>1<g:image_link>${a}</g:image_link></item><item><g:id>2</g:id><g:image_link>${a}</g:image_link></item>`;
  expect(await images(`${feed}</rss>`)).toEqual(["row-1 1 invalid_row", `2 1 ${a}`]);
  await expect(read(feed)).rejects.toMatchObject({ code: "unreadable_file" });
});
