import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Kind } from "@penstock/contracts";
import { cliOf } from "../cli.ts";
import * as bare from "../peers/parsers.ts";
import { newFolder, newStack } from "../resources.ts";
import * as make from "../sample-files.ts";
import type { Scenario } from "../scenario.ts";
import { counted, timeWays } from "../ways.ts";

type Sample = [filename: string, make: (size: number) => make.Content, parse?: bare.BareParser];

interface Family {
  kind: Kind;
  unit: "row" | "page";
  sizes: [small: number, large: number];
  samples: Sample[];
}

const DOCUMENTS: Sample[] = [
  ["report.txt", make.text],
  ["report.html", make.html, bare.html],
  ["report.docx", make.docx, bare.office],
  ["report.pdf", make.pdf, bare.pdf],
];

const FAMILIES: Family[] = [
  {
    kind: "thumbnail",
    unit: "row",
    sizes: [10, 100_000],
    samples: [
      ["catalogue.csv", make.csv, bare.csv],
      ["catalogue.xlsx", make.xlsx, bare.office],
      ["catalogue.json", make.json, bare.json],
      ["catalogue.jsonl", make.jsonLines, bare.jsonLines],
      ["feed.xml", make.feed, bare.xml],
      ["urls.txt", make.urlList],
    ],
  },
  {
    kind: "summary",
    unit: "row",
    sizes: [10, 20_000],
    samples: [
      ["tickets.jsonl", make.plainTickets, bare.jsonLines],
      ["jira.csv", make.jira, bare.csv],
      ["zendesk.json", make.zendesk],
    ],
  },
  { kind: "summary", unit: "page", sizes: [1, 500], samples: DOCUMENTS },
];

const FOLDER_FILES = 500;
const COMMANDS = { thumbnail: "thumbnails", summary: "summarize" };

/** A dry run and a preview read all of a file and record nothing. `million-rows` times the recording. */
export const readers: Scenario = async function* ({ runs }) {
  const system = await newStack();
  const folder = await newFolder();
  const penstock = cliOf(system);
  const tenant = await system.tenant();
  for (const { kind, unit, sizes, samples } of FAMILIES) {
    for (const [filename, content, parse] of samples) {
      for (const size of sizes) {
        const file = Buffer.from(content(size));
        await writeFile(join(folder, filename), file);
        async function preview(): Promise<void> {
          const { counts } = await tenant.preview(file, { kind, filename });
          if (counts.accepted !== (unit === "row" ? size : 1)) throw new Error(`${filename} was misread`);
        }
        yield await timeWays(
          `read ${filename}, ${counted(size, unit)}`,
          runs,
          { CLI: () => penstock(COMMANDS[kind], join(folder, filename), "--dry-run"), API: preview },
          parse && size === sizes[1] ? { "bare parser": async () => parse(file) } : undefined,
        );
      }
    }
  }

  for (const [filename, content] of DOCUMENTS) {
    const path = join(folder, `many of ${filename}`);
    await mkdir(path);
    for (let n = 0; n < FOLDER_FILES; n++) await writeFile(join(path, `${n}-${filename}`), content(2));
    yield await timeWays(`read a folder of ${FOLDER_FILES} like ${filename}, 2 pages each`, runs, {
      CLI: () => penstock("summarize", path, "--dry-run"),
    });
  }
};
