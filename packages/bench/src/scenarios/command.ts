import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type Command, cliWith } from "../cli.ts";
import { distinct, loadSets } from "../corpus.ts";
import { interleaved, seconds } from "../measure.ts";
import { newFolder } from "../resources.ts";
import { type Scenario, under } from "../scenario.ts";

export const oneImageCommand: Scenario = async function* ({ corpus, runs }) {
  const [{ images } = { images: [] }] = await loadSets(corpus);
  const folder = await newFolder();
  const penstock = (data: string): Command => cliWith({ PENSTOCK_DATA: join(folder, data) });
  let count = 0;
  async function timeOne(data: string, ...flags: string[]): Promise<number> {
    const file = join(folder, "one.jpg");
    await writeFile(file, distinct(images[count % images.length] ?? Buffer.alloc(0), String(count++)));
    return seconds(() => penstock(data)("thumbnails", file, ...flags));
  }

  await timeOne("stopped");
  await timeOne("running", "--detach");
  const times = await interleaved(Math.max(runs, 5), {
    fresh: () => timeOne(`fresh-${count}`),
    stopped: () => timeOne("stopped"),
    running: () => timeOne("running"),
  }).finally(() => penstock("running")("down"));
  yield under("`penstock thumbnails one.jpg`, stack running", times.running, 0.5, " s");
  yield under("… stack stopped", times.stopped, 4, " s");
  yield under("… new data folder", times.fresh, 4, " s");
};
