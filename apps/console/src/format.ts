import type { Batch, Item } from "@penstock/contracts";

const numbers = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });
const times = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

export const number = (value: number): string => numbers.format(value);

export const time = (iso: string): string => times.format(new Date(iso));

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${number(count)} ${count === 1 ? one : many}`;
}

export function duration(ms: number): string {
  if (ms < 999.5) return `${number(ms < 10 ? Math.max(0, ms) : Math.round(ms))} ms`;
  const seconds = Math.round(ms / 1000);
  if (seconds < 60) return `${number(seconds < 10 ? ms / 1000 : seconds)} s`;
  const [minutes, hours] = [Math.floor(seconds / 60), Math.floor(seconds / 3600)];
  if (hours === 0) return `${minutes} min ${seconds % 60} s`;
  return hours < 24 ? `${hours} h ${minutes % 60} min` : `${Math.floor(hours / 24)} d ${hours % 24} h`;
}

export const between = (from: string, to: string): number => Date.parse(to) - Date.parse(from);

export function bytes(count: number): string {
  const units = ["B", "kB", "MB", "GB", "TB"];
  const power = Math.min(units.length - 1, Math.floor(Math.log10(Math.max(1, count)) / 3));
  return `${number(count / 1000 ** power)} ${units[power]}`;
}

/** An exact decimal, never rounded. */
export function dollars(amount: string | number): string {
  const [whole, fraction = ""] = String(amount).split(".");
  return `$${number(Number(whole))}.${fraction.padEnd(2, "0")}`;
}

/** Without a file name, shows the end of the id: ids start with a time, so their starts look alike. */
export function batchName({ id, filename }: Pick<Batch, "id"> & Partial<Pick<Batch, "filename">>): string {
  return filename || `Batch …${id.slice(-8)}`;
}

export function itemName({ ref, position, row }: Pick<Item, "ref" | "position" | "row">): string {
  return `${ref || `Row ${row}`}${position > 1 ? ` #${position}` : ""}`;
}

export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
