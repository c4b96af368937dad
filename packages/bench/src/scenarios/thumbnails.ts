import { DEFAULT_PRESET, Preset } from "@penstock/contracts";
import { startImageHost } from "@penstock/testkit/image-host";
import { startOtlpReceiver } from "@penstock/testkit/otlp-receiver";
import { sum } from "@penstock/testkit/sum";
import { type System, UNLIMITED } from "@penstock/testkit/system";
import { countFor, loadSets, serveSet } from "../corpus.ts";
import type { ImageSet } from "../drawn-sets.ts";
import { peerRacer, penstockRacer, type Racer } from "../image-race.ts";
import { flushDisks, interleaved, median } from "../measure.ts";
import type { Tool } from "../peers/image-tools.ts";
import { similarityTo } from "../quality.ts";
import { atLeast, type Figure, type Options, perSecond, type Scenario, under } from "../scenario.ts";
import { catalogueOf, onStack, timeImport } from "../stack.ts";

const PEERS: Tool[] = ["sharp", "eleventy-img", "ipx"];

interface Load {
  /** The least number of sources. */
  sources: number;
  /** Small images come in greater numbers, or a run would be mostly its start and its end. */
  megapixels?: number;
  env?: NodeJS.ProcessEnv;
}

const PRESET_LOAD: Load = { sources: 24, megapixels: 100 };

/** Runs `body` for each set, served over HTTP. */
function eachSet(
  { corpus }: Options,
  { sources, megapixels = 0, env }: Load,
  body: (system: System, set: ImageSet, urls: string[]) => AsyncIterable<Figure>,
): AsyncIterable<Figure> {
  return onStack({ env }, async function* (system) {
    for (const set of await loadSets(corpus)) {
      const host = await startImageHost();
      yield* body(system, set, serveSet(host, set, Math.max(sources, await countFor(set, megapixels))));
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
    Object.fromEntries([...racers].map(([name, racer]) => [name, () => flushDisks().then(racer.run)])),
  );
  const made = await Promise.all([...racers.values()].map((racer) => racer.outputs()));
  const [ours = new Map(), theirs = new Map()] = made;
  await Promise.all([...racers.values()].map((racer) => racer.stop()));
  if (ours.size !== theirs.size)
    throw new Error(`Penstock made ${ours.size} outputs, and ${tools[0]} ${theirs.size}`);

  const [own = 0, ...others] = Object.values(times);
  const rates = Object.entries(times).map(([name, time], index) => {
    // eleventy-img makes one output for all the widths that exceed a source's.
    const skipped = ours.size - (made[index]?.size ?? 0);
    return `${name} ${perSecond(urls.length, time)}${skipped > 0 ? ` with ${skipped} outputs fewer` : ""}`;
  });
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
  yield* eachSet(options, PRESET_LOAD, async function* (system, set, urls) {
    const result = await race(system, options.runs, DEFAULT_PRESET, urls, PEERS);
    ratios.push(result.ratio);
    yield atLeast(`default preset, ${set.name}`, result.ratio, 2, result.rates);
    yield under("… more bytes than sharp", 100 * (bytesOf(result.ours) / bytesOf(result.theirs) - 1), 5, "%");
    yield under("… SSIM below sharp's, at the worst size", await worstLoss(set, result), 0.005, "");
  });
  yield atLeast("default preset, geometric mean", Math.exp(sum(ratios.map(Math.log)) / ratios.length), 2.5);
};

export const sameSettings: Scenario = (options) =>
  eachSet(options, PRESET_LOAD, async function* (system, set, urls) {
    const { ratio, rates } = await race(system, options.runs, DEFAULT_PRESET, urls, PEERS, true);
    yield {
      what: `peers with Penstock's settings, ${set.name}`,
      measured: `${ratio.toFixed(2)}x (${rates})`,
    };
  });

export const stackCost: Scenario = (options) =>
  eachSet(options, { sources: 96 }, async function* (system, set, urls) {
    const { ratio } = await race(system, options.runs, DEFAULT_PRESET, urls, ["renderer"]);
    yield under(`the stack over the bare renderer, ${set.name}`, 100 * (1 / ratio - 1), 10, "%");
  });

export const oneOutput: Scenario = async function* (options) {
  const preset = Preset.parse({ variants: { only: { widths: [512], formats: ["jpeg"] } } });
  const collector = await startOtlpReceiver();
  const load = { sources: 200, megapixels: 1700, env: { OTEL_EXPORTER_OTLP_ENDPOINT: collector.url } };
  yield* eachSet(options, load, async function* (system, set, urls) {
    const { ratio, rates } = await race(system, options.runs, preset, urls, ["sharp"]);
    if (collector.read().spans.splice(0).length < urls.length)
      throw new Error("the items' spans were not exported");
    yield atLeast(`one 512 px JPEG, ${set.name}`, ratio, 0.9, rates);
  });
  await collector.stop();
};

export const unchanged: Scenario = (options) =>
  eachSet(options, { sources: 120 }, async function* (system, set, urls) {
    const ratios: number[] = [];
    for (let run = 0; run < options.runs; run++) {
      const tenant = await system.tenant(UNLIMITED);
      const time = async (): Promise<number> =>
        (await timeImport(tenant, "thumbnail", catalogueOf(urls))).time;
      ratios.push((await time()) / (await time()));
    }
    yield atLeast(`the same catalogue again, ${set.name}`, median(ratios), 20);
  });
