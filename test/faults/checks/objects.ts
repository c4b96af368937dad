import { createHash } from "node:crypto";
import { MARKER_KEY } from "@penstock/storage";
import { WIDTHS } from "../load.ts";
import { type Checks, differences, rowsOf } from "./check.ts";
import { ITEMS } from "./items.ts";

export const OBJECT_CHECKS: Checks = {
  async "the store holds what the manifest says, and nothing else"({ sql, store }) {
    const rows = await sql<{ object: string }>(
      "select concat_ws(' ', key, bytes, encode(checksum, 'hex'), state) as object from objects",
    );
    const manifest = new Set(rows.map((row) => row.object));
    const unknown = [...(await store.read())]
      .filter(([key]) => key !== MARKER_KEY)
      .map(
        ([key, data]) => `${key} ${data.length} ${createHash("sha256").update(data).digest("hex")} committed`,
      )
      .filter((object) => !manifest.delete(object));
    return [...unknown.map((stored) => ({ stored })), ...[...manifest].map((recorded) => ({ recorded }))];
  },

  "the manifest's outputs are those of the items": differences(
    "select key, bytes from objects where key not like '%/uploads/%'",
    `select distinct tenant_id || '/' || image || '/' || (output->>'name'), (output->>'bytes')::int
    from items, jsonb_array_elements(result->'outputs') output where state = 'succeeded'`,
  ),

  "every succeeded image has all its outputs": rowsOf(`
    select ref from items where kind = 'thumbnail' and state = 'succeeded'
      and jsonb_array_length(result->'outputs') is distinct from ${WIDTHS.length}`),

  "each upload is kept once": differences(
    "select split_part(key, '/', 1), encode(checksum, 'hex') from objects where key like '%/uploads/%'",
    `select distinct tenant_id, input->>'upload' from ${ITEMS} i where input ? 'upload'`,
  ),
};
