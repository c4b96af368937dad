import { readFile } from "node:fs/promises";
import { Name, type NamedPreset, PresetInput } from "@penstock/contracts";
import { checked } from "../failures.ts";
import { type FollowOptions, follow } from "../follow.ts";
import { commandLine, type Globals } from "../globals.ts";
import { readJsonArgument } from "../inputs/json-argument.ts";
import { checkOut } from "../outputs/check-out.ts";
import { withSession } from "../session.ts";
import { printJson, printResult } from "../terminal/output.ts";
import { type Column, printList } from "../terminal/table.ts";

function describeVariants({ variants }: NamedPreset): string {
  return Object.entries(variants)
    .map(([name, { widths, formats }]) => `${name} ${widths.join("/")} (${formats.join(", ")})`)
    .join("; ");
}

const COLUMNS: Column<NamedPreset>[] = [
  { title: "preset", cell: ({ name }) => name },
  { title: "variants", cell: describeVariants },
];

export function listPresets(globals: Globals): Promise<void> {
  return withSession(globals, ({ client }) =>
    printList(globals, client.presets.list(), COLUMNS, "There are no presets."),
  );
}

/** Always JSON, so that it can be edited and put back. */
export function getPreset(name: string, globals: Globals): Promise<void> {
  return withSession(globals, async ({ client }) => printJson(await client.presets.get(name)));
}

export async function putPreset(name: string, source: string, globals: Globals): Promise<void> {
  checked(Name, name, "the preset's name");
  const preset = checked(PresetInput, await readJsonArgument(source), "the preset");
  return withSession(globals, async ({ client }) => {
    const saved = await client.presets.put(name, preset);
    printResult(
      globals,
      saved,
      `Saved the preset ${name}: ${describeVariants(saved)}`,
      `To apply it to images that are already in: ${commandLine(globals, "presets", "regenerate", name)}`,
    );
  });
}

export async function regenerate(name: string, options: FollowOptions): Promise<void> {
  if (options.out) await checkOut("thumbnail", options.out);
  await withSession(options, async (session) =>
    follow(session, { ...options, showResults: true }, await session.client.presets.regenerate(name)),
  );
}

export async function uploadWatermark(file: string, globals: Globals): Promise<void> {
  const image = await readFile(file);
  return withSession(globals, async ({ client }) => {
    const upload = await client.upload(image);
    printResult(globals, upload, upload.id);
  });
}
