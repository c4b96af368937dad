import type { ColumnName } from "../columns.ts";
import { BARE_STRING } from "../formats/records.ts";
import { PLAIN } from "../interpret.ts";

/** Columns are named by their keys: lower case, letters and digits only. */
export interface CatalogueLayout {
  name: string;
  /** The layout fits a file that has all of these, and a column of images. */
  signature: ColumnName[];
  /** The first of these that a row fills is its ref. */
  refs: ColumnName[];
  images: ColumnName[];
  /** Columns that may hold the product's page instead. A cell counts only if it names an image file. */
  possibleImages?: ColumnName[];
  /** Images that belong to a product variant. They come last. */
  variantImages?: ColumnName[];
  /** A numbered column, such as `Image Sort - 2`, applies to the image column with the same number. */
  sort?: ColumnName[];
  isMain?: ColumnName[];
  /** A row takes the ref of the nearest row above whose `column` reads `value`. `variants` marks a variant's row. */
  parent?: { column: ColumnName; value: string; variants: string[] };
  /** A row with no ref continues the row above. */
  continues?: true;
  /** Set for Penstock's own results, whose positions are kept as they are. */
  keepsPositions?: true;
  /** Where the shop keeps the files that it lists by name only. */
  home?: { names: RegExp; url: string };
}

const PLAIN_REFS = [
  "id",
  "sku",
  "ref",
  /^(?:product|item|article|variant)(?:id|sku|code|number|no)$/,
  /^(?:handle|slug|reference|code)$/,
];
const QUALIFIER = "(?:product|main|primary|featured|additional|other|extra|gallery)?";
const PICTURE =
  "(?:(?:image|img|photo|picture)s?|bild(?:er)?|imagen(?:es|s)?|immagin[ei]|afbeelding(?:en)?|fotos?)";
// PrestaShop's header is "Image URLs (x,y,z...)".
const LOCATION = "(?:(?:url|link|src|path|file|filename)s?)?(?:xyz)?";
const IMAGE = new RegExp(`^${QUALIFIER}${PICTURE}\\d*${LOCATION}\\d*$`);
const FIRST_IMAGE = new RegExp(`^(?!additional|other|extra|gallery)${QUALIFIER}${PICTURE}1?${LOCATION}1?$`);
const ANY_URL = /^(?:url|src)s?\d*$/;
const PLAIN_SORT = [/^(?:image)?(?:position|sort|sortorder)$/];

/** The first layout that fits is used. */
export const CATALOGUE_LAYOUTS: CatalogueLayout[] = [
  {
    name: "results",
    signature: ["ref", "position", /^(?:state|reason|ready)$/],
    refs: ["ref"],
    images: ["url", "source"],
    sort: ["position"],
    keepsPositions: true,
  },
  {
    name: "shopify",
    signature: [/^(?:url)?handle$/, /^(?:images?src|productimageurl|variantimage(?:url)?)$/],
    refs: ["handle", "urlhandle"],
    images: ["imagesrc", "imagessrc", "productimageurl"],
    variantImages: ["variantimage", "variantimageurl"],
    sort: ["imageposition"],
  },
  {
    name: "bigcommerce",
    signature: ["item", /^(?:internalimageurlexport|imageurlimport|variantimageurl)$/],
    refs: ["sku", "id", "name"],
    images: ["internalimageurlexport", "imageurlimport"],
    variantImages: ["variantimageurl"],
    sort: ["imagesortorder"],
    isMain: ["imageisthumbnail"],
    parent: { column: "item", value: "product", variants: ["variant"] },
  },
  {
    name: "bigcommerce-legacy",
    signature: [/^productimage(?:file|id|sort|isthumbnail)\d+$/],
    refs: ["productcodesku", "productsku", "sku", "code", "productid", "id"],
    images: [/^productimage(?:file|url)\d+$/],
    sort: [/^productimagesort\d+$/],
    isMain: [/^productimageisthumbnail\d+$/],
    parent: { column: "itemtype", value: "product", variants: ["sku", "rule"] },
  },
  {
    name: "magento",
    signature: ["sku", /^(?:baseimage|smallimage|thumbnailimage)$/],
    refs: ["sku"],
    images: [
      "baseimage",
      "image",
      "smallimage",
      "thumbnailimage",
      "thumbnail",
      "additionalimages",
      "mediaimage",
    ],
    variantImages: ["swatchimage"],
  },
  {
    name: "google-merchant",
    signature: ["id", /^(?:additional)?imagelink$/],
    refs: ["id"],
    images: ["imagelink", /^additionalimagelinks?\d*$/, /^lifestyleimagelink\d*$/],
  },
  {
    name: "squarespace",
    signature: ["hostedimageurls"],
    refs: ["producturl", "title"],
    images: ["hostedimageurls"],
    continues: true,
  },
  {
    name: "wix",
    signature: [/^handle(?:id)?$/, /^(?:fieldtype|media)$/],
    refs: ["handle", "handleid"],
    images: ["media", "productimageurl"],
    continues: true,
    home: { names: /^[\da-f]{6}_[\da-f]{32}[^/]*$/, url: "https://static.wixstatic.com/media/" },
  },
  {
    name: "vendure",
    signature: [/^slug(?:[a-z]{2})?$/, "assets"],
    refs: [/^slug(?:[a-z]{2})?$/, "name"],
    images: ["assets"],
    variantImages: ["variantassets"],
    continues: true,
  },
  {
    name: "woocommerce",
    signature: ["images", /^(?:sku|parent|regularprice)$/],
    refs: ["sku", "id", "parent"],
    images: [IMAGE],
  },
  {
    name: PLAIN,
    signature: [FIRST_IMAGE],
    refs: PLAIN_REFS,
    images: [IMAGE],
    possibleImages: [ANY_URL],
    sort: PLAIN_SORT,
  },
  { name: PLAIN, signature: [], refs: PLAIN_REFS, images: [ANY_URL, IMAGE], sort: PLAIN_SORT },
  { name: "url-list", signature: [], refs: [], images: [BARE_STRING] },
];

export const FOCAL_X = ["focalx", "focalpointx"];
export const FOCAL_Y = ["focaly", "focalpointy"];
