// Renders the drawings into ../images: `node examples/drawings/render.mjs`.
import { readdir } from "node:fs/promises";
import { createRequire } from "node:module";
import { join, parse } from "node:path";
import { fileURLToPath } from "node:url";

const here = fileURLToPath(new URL(".", import.meta.url));
const sharp = createRequire(join(here, "../../packages/imaging/"))("sharp");

for (const { name, base } of (await readdir(here)).map(parse).filter(({ ext }) => ext === ".svg")) {
  const picture = sharp(join(here, base), { density: 126 });
  const { isOpaque } = await picture.stats();
  if (isOpaque)
    await picture.jpeg({ quality: 88, mozjpeg: true }).toFile(join(here, `../images/${name}.jpg`));
  else await picture.png({ compressionLevel: 9 }).toFile(join(here, `../images/${name}.png`));
}
