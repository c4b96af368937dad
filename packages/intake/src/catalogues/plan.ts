import { type ColumnName, findColumns, optionKeys } from "../columns.ts";
import { PLAIN } from "../interpret.ts";
import { CATALOGUE_LAYOUTS, type CatalogueLayout, FOCAL_X, FOCAL_Y } from "./layouts.ts";

const EXTRA = /^(?:additional|other|extra|gallery|lifestyle)/;

export interface ImageColumn {
  index: number;
  isVariant: boolean;
  isPossible: boolean;
  sort: number[];
  isMain: number[];
}

/** Where a layout's columns are in one file. */
export interface CatalogueColumns {
  layout: CatalogueLayout;
  refs: number[];
  images: ImageColumn[];
  parent: number[];
  focalX: number[];
  focalY: number[];
}

export function catalogueColumns(
  keys: string[],
  urlColumn: string | undefined,
): CatalogueColumns | undefined {
  const find = (names: ColumnName[] | undefined): number[] => findColumns(keys, names);
  const named = urlColumn ? find(optionKeys(urlColumn)) : undefined;
  if (named?.length === 0) return undefined;

  const layout = CATALOGUE_LAYOUTS.find(
    ({ name, signature, images, variantImages = [] }) =>
      signature.every((column) => find([column]).length > 0) &&
      ((named && name === PLAIN) || find([...images, ...variantImages]).length > 0),
  );
  if (!layout) return undefined;

  const numberOf = (index: number): string | undefined => /\d+/.exec(keys[index] ?? "")?.[0];
  const [sort, isMain, variants] = [find(layout.sort), find(layout.isMain), find(layout.variantImages)];
  const possible = named ? [] : find(layout.possibleImages);
  const isExtra = (index: number): number => Number(EXTRA.test(keys[index] ?? ""));
  const listed = [...possible, ...find(layout.images)];
  // One pattern matches `image`, `image 2` and `additional image`, in whatever order the file has them.
  if (layout.images.some((name) => typeof name !== "string")) {
    listed.sort((a, b) => isExtra(a) - isExtra(b) || Number(numberOf(a) ?? 1) - Number(numberOf(b) ?? 1));
  }
  const image = (index: number): ImageColumn => {
    const applies = (column: number): boolean => [undefined, numberOf(index)].includes(numberOf(column));
    return {
      index,
      isVariant: variants.includes(index),
      isPossible: possible.includes(index),
      sort: sort.filter(applies),
      isMain: isMain.filter(applies),
    };
  };
  return {
    layout,
    refs: find(layout.refs),
    images: (named ?? [...listed, ...variants]).map(image),
    parent: find(layout.parent && [layout.parent.column]),
    focalX: find(FOCAL_X),
    focalY: find(FOCAL_Y),
  };
}
