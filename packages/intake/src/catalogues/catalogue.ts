import { newDraft, rejected, withFocalPoint, withSource } from "../checks.ts";
import { firstFilled, noUsableColumn, tooManyCells } from "../columns.ts";
import { InputError, optionName } from "../input-error.ts";
import { type Interpreter, PLAIN, type Plan } from "../interpret.ts";
import { type Candidate, type FileFacts, type InputOptions, type Row, warned } from "../reading.ts";
import { namesImageFile, splitImages, startsAsUrl } from "./image-list.ts";
import { type CatalogueColumns, catalogueColumns, type ImageColumn } from "./plan.ts";

// Ranks order a ref's images: the main one, then those with a sort value, then the rest, then variants' images.
const UNSORTED = 2 ** 40;
const MAIN = -UNSORTED;
const VARIANT = 2 * UNSORTED;
const YES = /^(?:y|yes|true|1|wahr|vrai|verdadero|vero|waar)$/i;

export function catalogueInterpreter(options: InputOptions): Interpreter {
  let refAbove = "";

  function inheritedRef({ layout, parent }: CatalogueColumns, row: Row, ref: string): string {
    const type = firstFilled(row.cells, parent).toLowerCase();
    const isChild = layout.parent
      ? type !== "" && type !== layout.parent.value
      : layout.continues && ref === "";
    if (isChild && refAbove !== "") return refAbove;
    refAbove = ref || newDraft("", row.number, row.sheet).ref;
    return refAbove;
  }

  return {
    plan(keys): Plan | undefined {
      const columns = catalogueColumns(keys, options.urlColumn);
      if (!columns) return undefined;
      const { layout, refs } = columns;
      return {
        layout: layout.name,
        refs,
        score: 1 + Number(refs.length > 0) + Number(layout.name !== PLAIN),
        read: (row, ref) => rowImages(row, inheritedRef(columns, row, ref), columns, options),
      };
    },
    isBareItem: (text) => startsAsUrl(text.trim()) || (namesImageFile(text.trim()) && !/[,;\t|]/.test(text)),
    withoutColumns: () => [],
    noUsableColumn: (columns) =>
      noUsableColumn(columns, "urlColumn", options, "No column of image URLs was recognized."),
    noItems: (facts) => new InputError("no_items", whyNoImages(facts)),
  };
}

function whyNoImages({ layout, skippedRows }: FileFacts): string {
  if (skippedRows === 0) return "The file has a header but no rows, so there are no images.";
  const rows = skippedRows === 1 ? "its only row" : `all ${skippedRows} rows`;
  return (
    `The file has no images: it was read with the ${layout} layout, and the image columns are empty in ${rows}. ` +
    `Export it again with images, or name their column with ${optionName("urlColumn")}.`
  );
}

function* rowImages(
  row: Row,
  ref: string,
  columns: CatalogueColumns,
  options: InputOptions,
): Generator<Candidate> {
  const { cells, number, sheet } = row;
  const { layout, images } = columns;
  const overflow = overflowOf(row, images);
  const isVariant = layout.parent?.variants.includes(firstFilled(cells, columns.parent).toLowerCase());
  const focalPoint = focalPointOf(cells, columns);

  if (overflow === "shifted") {
    const draft = rejected(
      newDraft(ref, number, sheet),
      "invalid_row",
      tooManyCells(row),
      filledSources(row, images)[0],
    );
    yield { draft, rank: UNSORTED };
    return;
  }
  for (const column of images) {
    const cell = cells[column.index]?.trim() ?? "";
    if (cell === "" && !layout.keepsPositions) continue;
    // A results row is one item, even if it has no source or its source holds a list.
    for (const source of layout.keepsPositions ? [cell] : splitImages(cell)) {
      if (column.isPossible && !namesImageFile(source)) continue;
      const home = !options.baseUrl && layout.home?.names.test(source) ? layout.home.url : "";
      const draft = withFocalPoint(
        withSource(newDraft(ref, number, sheet), home + source, options),
        focalPoint,
      );
      if (overflow) warned(draft, { code: "extra_cells", message: tooManyCells(row) });
      const rank = isVariant || column.isVariant ? VARIANT : rankOf(cells, column);
      if (layout.keepsPositions && Number.isInteger(rank) && rank > 0 && rank < 2 ** 31) {
        draft.position = rank;
        yield { draft };
      } else {
        yield { draft, rank };
      }
    }
  }
}

function rankOf(cells: string[], column: ImageColumn): number {
  if (YES.test(firstFilled(cells, column.isMain))) return MAIN;
  const sort = numberIn(firstFilled(cells, column.sort));
  return Math.abs(sort) < UNSORTED ? sort : UNSORTED;
}

function focalPointOf(cells: string[], columns: CatalogueColumns): { x: number; y: number } | undefined {
  const [x, y] = [firstFilled(cells, columns.focalX), firstFilled(cells, columns.focalY)];
  return x === "" && y === "" ? undefined : { x: numberIn(x), y: numberIn(y) };
}

/** Reads a number, also as a spreadsheet shows it: `0,25` or `25%`. */
function numberIn(cell: string): number {
  if (cell === "") return Number.NaN;
  const plain = cell.replace(",", ".");
  return plain.endsWith("%") ? Number(plain.slice(0, -1)) / 100 : Number(plain);
}

function filledSources(row: Row, images: ImageColumn[]): string[] {
  return images.map(({ index }) => row.cells[index]?.trim() ?? "").filter((cell) => cell !== "");
}

/** A row with more cells than the header is harmless only if its images are complete and no extra cell is one. */
function overflowOf(row: Row, images: ImageColumn[]): "harmless" | "shifted" | undefined {
  if (!row.delimiter || row.cells.length <= row.columns.length) return undefined;
  const extra = row.cells.slice(row.columns.length).map((cell) => cell.trim());
  if (extra.every((cell) => cell === "")) return undefined;
  const sources = filledSources(row, images);
  const whole = sources.length > 0 && sources.every(namesImageFile);
  return whole && !extra.some((cell) => startsAsUrl(cell) || namesImageFile(cell)) ? "harmless" : "shifted";
}
