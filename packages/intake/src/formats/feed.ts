import type { Limits } from "@penstock/contracts";
import { InputError } from "../input-error.ts";
import type { Row } from "../reading.ts";
import { BrokenRecord, recordRows } from "./records.ts";
import { MAX_VALUES, rowLimit, rowTooLarge } from "./row-limits.ts";
import { textChunks } from "./text.ts";
import { walkXml, type XmlHandler } from "./xml.ts";

const RECORD = /^(?:item|entry|product|ticket|record|row)$/i;

interface Element {
  hasPrefix: boolean;
  text: string;
  children?: Map<string, unknown[]>;
}

/** Reads Google's feed, as RSS or Atom, and other XML with an element for each product or ticket. */
export function feedRows(file: string, limits: Limits): AsyncGenerator<Row[]> {
  const open: Element[] = [];
  let records: unknown[] = [];
  let count = 0;
  let size = { characters: 0, values: 0 };
  let isBroken = false;

  const handler: XmlHandler = {
    open(name, _attributes, tag) {
      if (open.length === 0 && !RECORD.test(name)) return;
      if (++size.values > MAX_VALUES) throw rowTooLarge(count + 1, limits);
      open.push({ hasPrefix: name !== tag, text: "" });
    },
    text(text) {
      const element = open.at(-1);
      if (!element) return;
      size.characters += text.length;
      if (size.characters > rowLimit(limits)) throw rowTooLarge(count + 1, limits);
      element.text += text;
    },
    close(name, unmatched) {
      const element = open.pop();
      if (!element) return;
      const parent = open.at(-1);
      // HTML that was pasted into a description leaves these elements unclosed, which does no harm.
      isBroken ||= unmatched && !/^(?:br|hr|img|p|li)$/i.test(name);
      if (parent) return addChild(parent, name.replaceAll("-", "_"), element);
      records.push(isBroken ? new BrokenRecord("has an XML element that is not closed") : fieldsOf(element));
      count++;
      size = { characters: 0, values: 0 };
      isBroken = false;
    },
  };

  async function* groups(): AsyncGenerator<unknown[]> {
    for await (const _ of walkXml(textChunks(file), handler)) {
      yield records;
      records = [];
    }
    if (count === 0)
      throw new InputError(
        "no_items",
        "The XML has no <item> or <entry> elements, so it is not a product feed.",
      );
  }
  return recordRows(groups());
}

function addChild(parent: Element, name: string, child: Element): void {
  parent.children ??= new Map();
  const values = parent.children.get(name) ?? [];
  parent.children.set(name, values);
  // <comments> is only a wrapper around each <comment>.
  const value = child.children
    ? (child.children.get(name.replace(/s$/, "")) ?? fieldsOf(child))
    : child.text.trim();
  // An Atom entry has both <id> and <g:id>, and the second is the product's.
  if (child.hasPrefix && name === "id") values.length = 0;
  values.push(value);
}

function fieldsOf({ children }: Element): Record<string, unknown> {
  const fields: Record<string, unknown> = Object.create(null);
  for (const [name, values] of children ?? []) fields[name] = values.length === 1 ? values[0] : values;
  return fields;
}
