import { describe, expect, test } from "vitest";
import { images, read } from "../../fixtures/files.ts";
import { splitImages } from "./image-list.ts";

const [a, b, c, d] = ["a", "b", "c", "d"].map((name) => `https://h/${name}.jpg`);
const baseUrl = "https://h/";

describe("each shop's export gives its images, main picture first", () => {
  test.each([
    ["plain", `SKU,image 2,Image URL\n007,${b},${a}\n,,${c}`, [`007 1 ${a}`, `007 2 ${b}`, `row-3 1 ${c}`]],
    ["plain", `id,url,image\n1,https://h/page,${a}\n2,${b},${c}`, [`1 1 ${a}`, `2 1 ${b}`, `2 2 ${c}`]],
    ["plain", "id,url,image 2\n1,https://h/1,https://h/2", ["1 1 https://h/1", "1 2 https://h/2"]],
    [
      "url-list",
      `My photos\n${a}\n\nhttps://h/w_1,h_1/b.jpg`,
      [`row-2 1 ${a}`, "row-4 1 https://h/w_1,h_1/b.jpg"],
    ],
    [
      "shopify",
      `Handle,Image Src,Image Position,Variant Image\ntee,${b},2,${d}\nmug,${c},1,\ntee,${a},1,${b}`,
      [`tee 2 ${b}`, `tee 3 ${d}`, `mug 1 ${c}`, `tee 1 ${a}`],
    ],
    [
      "shopify",
      `URL handle,SKU,Product image URL,Variant image URL\ntee,S,,${b}\ntee,M,${a},`,
      [`tee 2 ${b}`, `tee 1 ${a}`],
    ],
    [
      "woocommerce",
      `ID,SKU,Images,Parent,Download 1 URL\n1,tee,"${a}, ${b}",,${d}\n2,,${c},tee,\n,,${d},tee,`,
      [`tee 1 ${a}`, `tee 2 ${b}`, `2 1 ${c}`, `tee 3 ${d}`],
    ],
    [
      "google-merchant",
      `id\ttitle\tlink\tadditional image link\timage link\n1\t"Best" 12" lamp\thttps://h/p\t${b},${c}\t${a}`,
      [`1 1 ${a}`, `1 2 ${b}`, `1 3 ${c}`],
    ],
    [
      "magento",
      'sku,base_image,base_image_label,small_image,thumbnail_image,additional_images\nt,/a.jpg,Front,/a.jpg,no_selection,"/b.jpg,/c.jpg"',
      [`t 1 ${a}`, `t 2 ${b}`, `t 3 ${c}`],
    ],
    [
      "bigcommerce",
      `Item,ID,SKU,Variant Image URL,Internal Image URL (Export),Image is Thumbnail,Image Sort Order\nProduct,7,,,,,\nVariant,1,V,${d},,,\nImage,2,,,${c},FALSE,1\nImage,3,,,${b},FALSE,0\nImage,4,,,${a},TRUE,5`,
      [`7 4 ${d}`, `7 3 ${c}`, `7 2 ${b}`, `7 1 ${a}`],
    ],
    [
      "bigcommerce-legacy",
      "Item Type,Product ID,Product Code/SKU,Product Image File - 1,Product Image Is Thumbnail - 1,Product Image File - 2,Product Image Is Thumbnail - 2\nProduct,7,T,b.jpg,N,a.jpg,Y\n  Rule,8,T-S,c.jpg,Y,,",
      [`T 2 ${b}`, `T 1 ${a}`, `T 3 ${c}`],
    ],
    [
      "squarespace",
      `Product URL,SKU,Hosted Image URLs\ntee,S,${a} ${b}\n,M,${c}`,
      [`tee 1 ${a}`, `tee 2 ${b}`, `tee 3 ${c}`],
    ],
    ["wix", `handle,fieldType,media\ntee,PRODUCT,\ntee,MEDIA,${a}`, [`tee 1 ${a}`]],
    [
      "vendure",
      "name , slug , assets      , variantAssets\nTee  , tee  , a.jpg|b.jpg ,\n     ,      ,             , c.jpg",
      [`tee 1 ${a}`, `tee 2 ${b}`, `tee 3 ${c}`],
    ],
  ])("%s (%#)", async (layout, file, expected) => {
    expect(await images(file, { baseUrl })).toEqual(expected);
    expect((await read(file, { baseUrl })).layout).toBe(layout);
  });
});

test("Wix media ids need no base URL", async () => {
  const [one, two] = ["1", "2"].map((digit) => `abc123_${digit.repeat(32)}`);
  expect(await images(`handleId,fieldType,productImageUrl\np,Product,${one};${two}~mv2.png`)).toEqual([
    `p 1 https://static.wixstatic.com/media/${one}`,
    `p 2 https://static.wixstatic.com/media/${two}~mv2.png`,
  ]);
});

test.each([
  ["https://h/w_100,h_100/a.jpg, https://h/b c.jpg", ["https://h/w_100,h_100/a.jpg", "https://h/b c.jpg"]],
  ["https://h/a?x=1,2|//h/b", ["https://h/a?x=1,2", "//h/b"]],
  ["my photo, front.jpg, back.jpg,", ["my photo, front.jpg", "back.jpg"]],
  ["https://h/a.jpg copy.jpg", ["https://h/a.jpg copy.jpg"]],
  ["https://h/a\\,b.jpg", ["https://h/a,b.jpg"]],
])("the list %s splits only where a new image starts", (cell, expected) => {
  expect(splitImages(cell)).toEqual(expected);
});

test("rows without an image are counted, and a URL that a ref repeats is one item", async () => {
  const { drafts, skippedRows } = await read(`id,url\n1,${a}\n2,\n\n3,${a}\n1,${a}`);
  expect(drafts.map(({ ref, row }) => [ref, row])).toEqual([
    ["1", 2],
    ["3", 5],
  ]);
  expect(skippedRows).toBe(1);
});

test("a relative path is joined to the base URL, is a local file for the CLI, and is otherwise rejected", async () => {
  const file = "id,url\n1,/x\\a.jpg\n2,//h/b.jpg\n3,file:///etc/hosts";
  const others = [`2 1 ${b}`, "3 1 invalid_url"];
  expect(await images(file, { baseUrl: "https://h/m/" })).toEqual(["1 1 https://h/m/x/a.jpg", ...others]);
  expect(await images(file, { localPaths: true })).toEqual(["1 1 /x/a.jpg", ...others]);
  const [draft] = (await read(file)).drafts;
  expect(draft).toMatchObject({
    url: "/x\\a.jpg",
    reason: { message: expect.stringMatching(/--base-url.*baseUrl/) },
  });
});

test("a focal point is read as a spreadsheet shows it, and half of one rejects the row", async () => {
  const { drafts } = await read(`id;url;focal_x;focal_y\n1;${a};0,25;50%\n2;${a};0.5;`);
  expect(drafts.map((draft) => draft.focalPoint ?? draft.reason?.code)).toEqual([
    { x: 0.25, y: 0.5 },
    "invalid_row",
  ]);
});

test("options name columns that no layout knows, and a refusal lists the columns", async () => {
  const file = `Artikel,Vorne,Hinten\n9,${a},${b}`;
  expect(await images(file, { idColumn: "artikel", urlColumn: "Hinten,Vorne" })).toEqual([
    `9 1 ${b}`,
    `9 2 ${a}`,
  ]);
  const refusal = (option: string) => ({
    code: "no_usable_column",
    message: expect.stringMatching(`"Artikel", "Vorne", "Hinten".*${option}`),
  });
  await expect(read(file)).rejects.toMatchObject(refusal("--url-column.*urlColumn"));
  await expect(read(file, { urlColumn: "Vorne", idColumn: "sku" })).rejects.toMatchObject(
    refusal("--id-column"),
  );
});

test("an export with no images says so", async () => {
  await expect(read("Handle,Image Src\ntee,")).rejects.toMatchObject({
    code: "no_items",
    message: expect.stringContaining("has no images"),
  });
  await expect(read("")).rejects.toMatchObject({ code: "no_items" });
});
