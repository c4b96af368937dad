import { DEFAULT_PRESET, Preset } from "@penstock/contracts";
import { startImageHost } from "@penstock/testkit/image-host";
import { sum } from "@penstock/testkit/sum";
import { type System, UNLIMITED } from "@penstock/testkit/system";
import { type ImageSet, loadSets, serveSet } from "../corpus.ts";
import { peerRacer, penstockRacer, type Racer } from "../image-race.ts";
import {
  atLeast,
  type Figure,
  interleaved,
  median,
  type Options,
  perSecond,
  type Scenario,
  under,
} from "../measure.ts";
import type { Tool } from "../peers/image-tools.ts";
import { similarityTo } from "../quality.ts";
import { catalogueOf, onStack, timeImport } from "../stack.ts";

const PEERS: Tool[] = ["sharp", "eleventy-img", "ipx"];

/** Runs `body` for each set, with at least `sources` of it served over HTTP. */
function eachSet(
  { corpus }: Options,
  sources: number,
  body: (system: System, set: ImageSet, urls: string[]) => AsyncIterable<Figure>,
): AsyncIterable<Figure> {
  return onStack({}, async function* (system) {
    for (const set of await loadSets(corpus)) {
      const host = await startImageHost();
      yield* body(system, set, serveSet(host, set, sources));
      await host.stop();
    }
  });
}

interface Race {
  /** The fastest peer's time over Penstock's. */
  ratio: number;
  rates: string;
  ours: Map<string, Buffer>;
  /** The first peer's. */
  theirs: Map<string, Buffer>;
}

async function race(
  system: System,
  runs: number,
  preset: Preset,
  urls: string[],
  tools: Tool[],
  tuned = false,
): Promise<Race> {
  const racers = new Map<string, Racer>([["Penstock", await penstockRacer(system, preset, urls)]]);
  for (const tool of tools) racers.set(tool, await peerRacer(tool, tuned, preset, urls));
  const times = await interleaved(
    runs,
    Object.fromEntries([...racers].map(([name, racer]) => [name, racer.run])),
  );
  const [ours = new Map(), theirs = new Map()] = await Promise.all(
    [...racers.values()].slice(0, 2).map((racer) => racer.outputs()),
  );
  await Promise.all([...racers.values()].map((racer) => racer.stop()));
  if (ours.size !== theirs.size)
    throw new Error(`Penstock made ${ours.size} outputs, and ${tools[0]} ${theirs.size}`);

  const [own = 0, ...others] = Object.values(times);
  const rates = Object.entries(times).map(([name, time]) => `${name} ${perSecond(urls.length, time)}`);
  return { ratio: Math.min(...others) / own, rates: rates.join(", "), ours, theirs };
}

/** The largest loss of mean SSIM at any width and format. */
async function worstLoss({ images }: ImageSet, { ours, theirs }: Race): Promise<number> {
  const losses = new Map<string, number[]>();
  for (const [index, source] of images.entries()) {
    const similarity = similarityTo(source);
    const pairs = [...ours].filter(([name]) => name.startsWith(`${index}-`));
    await Promise.all(
      pairs.map(async ([name, output]) => {
        const other = theirs.get(name);
        if (!other) throw new Error(`the peer made no ${name}`);
        const loss = (await similarity(other)) - (await similarity(output));
        const size = name.slice(name.indexOf("-") + 1);
        losses.set(size, [...(losses.get(size) ?? []), loss]);
      }),
    );
  }
  return Math.max(...[...losses.values()].map((each) => sum(each) / each.length));
}

const bytesOf = (files: Map<string, Buffer>): number => sum([...files.values()].map((file) => file.length));

export const defaultPreset: Scenario = async function* (options) {
  const ratios: number[] = [];
  yield* eachSet(options, 24, async function* (system, set, urls) {
    const result = await race(system, options.runs, DEFAULT_PRESET, urls, PEERS);
    ratios.push(result.ratio);
    yield atLeast(`default preset, ${set.name}`, result.ratio, 2, result.rates);
    yield under("… more bytes than sharp", 100 * (bytesOf(result.ours) / bytesOf(result.theirs) - 1), 5, "%");
    yield under("… SSIM below sharp's, at the worst size", await worstLoss(set, result), 0.005, "");
  });
  yield atLeast("default preset, geometric mean", Math.exp(sum(ratios.map(Math.log)) / ratios.length), 2.5);
};

export const sameSettings: Scenario = (options) =>
  eachSet(options, 24, async function* (system, set, urls) {
    const { ratio, rates } = await race(system, options.runs, DEFAULT_PRESET, urls, PEERS, true);
    yield {
      what: `peers with Penstock's WebP settings, ${set.name}`,
      measured: `${ratio.toFixed(2)}x (${rates})`,
    };
  });

export const stackCost: Scenario = (options) =>
  eachSet(options, 96, async function* (system, set, urls) {
    const { ratio } = await race(system, options.runs, DEFAULT_PRESET, urls, ["renderer"]);
    yield under(`the stack over the bare renderer, ${set.name}`, 100 * (1 / ratio - 1), 10, "%");
  });

export const oneOutput: Scenario = (options) =>
  eachSet(options, 200, async function* (system, set, urls) {
    const preset = Preset.parse({ variants: { only: { widths: [512], formats: ["jpeg"] } } });
    const { ratio, rates } = await race(system, options.runs, preset, urls, ["sharp"]);
    yield atLeast(`one 512 px JPEG, ${set.name}`, ratio, 0.9, rates);
  });

export const unchanged: Scenario = (options) =>
  eachSet(options, 120, async function* (system, set, urls) {
    const ratios: number[] = [];
    for (let run = 0; run < options.runs; run++) {
      const tenant = await system.tenant(UNLIMITED);
      const time = async (): Promise<number> =>
        (await timeImport(tenant, "thumbnail", catalogueOf(urls))).time;
      ratios.push((await time()) / (await time()));
    }
    yield atLeast(`the same catalogue again, ${set.name}`, median(ratios), 20);
  });
