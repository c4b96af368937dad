import { execFile } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { CLI, testEnv } from "@penstock/testkit/built-apps";
import { distinct, loadSets } from "../corpus.ts";
import { interleaved, seconds } from "../measure.ts";
import { type Scenario, under } from "../scenario.ts";

export const oneImageCommand: Scenario = async function* ({ corpus, runs }) {
  const [{ images } = { images: [] }] = await loadSets(corpus);
  const folder = await mkdtemp(join(tmpdir(), "penstock-bench-"));
  const env = testEnv();
  const penstock = (data: string, ...words: string[]): Promise<unknown> =>
    promisify(execFile)(process.execPath, [CLI, ...words, "--data", join(folder, data)], { env });
  let count = 0;
  async function timeOne(data: string, ...flags: string[]): Promise<number> {
    const file = join(folder, "one.jpg");
    await writeFile(file, distinct(images[count % images.length] ?? Buffer.alloc(0), String(count++)));
    return seconds(() => penstock(data, "thumbnails", file, ...flags));
  }

  await timeOne("stopped");
  await timeOne("running", "--detach");
  const times = await interleaved(Math.max(runs, 5), {
    fresh: () => timeOne(`fresh-${count}`),
    stopped: () => timeOne("stopped"),
    running: () => timeOne("running"),
  }).finally(() => penstock("running", "down"));
  await rm(folder, { recursive: true });
  yield under("`penstock thumbnails one.jpg`, stack running", times.running, 0.5, " s");
  yield under("… stack stopped", times.stopped, 4, " s");
  yield under("… new data folder", times.fresh, 4, " s");
};
