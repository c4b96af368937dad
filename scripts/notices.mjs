import { readdir, readFile } from "node:fs/promises";
import { join, relative } from "node:path";

const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/;
/** Also in subfolders, where a library keeps the licences of what it has bundled itself. */
const NOTICE_PATH = /(^|\/)(licen[cs]es\/.*|(licen[cs]e|notice|copying)[^/]*)$/i;
const CODE = /\.([cm]?[jt]s|map)$/;

async function notice(folder) {
  const { name, version, license, author } = JSON.parse(await readFile(join(folder, "package.json"), "utf8"));
  const paths = (await readdir(folder, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)))
    .filter((path) => NOTICE_PATH.test(path) && !CODE.test(path) && !path.startsWith("node_modules"))
    .sort();
  const texts = await Promise.all(paths.map((path) => readFile(join(folder, path), "utf8")));
  const heading = [`${name} ${version}`, license, author?.name ?? author].filter(Boolean).join(", ");
  return { heading, text: [...new Set(texts.map((text) => text.trim()))].join("\n\n") };
}

/** The licence texts of the libraries whose code is in a bundle, from esbuild's metafile. */
export async function notices({ outputs }) {
  const folders = Object.values(outputs)
    .flatMap(({ inputs }) => Object.entries(inputs))
    .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
    .flatMap(([path]) => PACKAGE_FOLDER.exec(path)?.[0] ?? []);
  // Dozens of libraries share one text.
  const headings = new Map();
  for (const { heading, text } of await Promise.all([...new Set(folders)].sort().map(notice))) {
    headings.set(text, [...(headings.get(text) ?? []), heading]);
  }
  const sections = [...headings].map(([text, names]) => `${names.join("\n")}\n\n${text}`.trim());
  const intro = "The libraries bundled in this folder, and their licences.";
  return `${[intro, ...sections].join(`\n\n${"=".repeat(80)}\n`)}\n`;
}
