import { DEFAULT_PRESET, Preset } from "@penstock/contracts";
import { startOtlpReceiver } from "@penstock/testkit/observers/otlp-receiver";
import { sum } from "@penstock/testkit/sum";
import { type System, UNLIMITED } from "@penstock/testkit/system";
import { loadSets, serveSet } from "../corpus.ts";
import type { ImageSet } from "../drawn-sets.ts";
import { peerRacer, penstockRacer, type Racer } from "../image-race.ts";
import { flushDisks, interleaved, median } from "../measure.ts";
import type { Tool } from "../peers/image-tools.ts";
import { similarityTo } from "../quality.ts";
import { newStack, stopLater, stoppingAfter } from "../resources.ts";
import { atLeast, perSecond, type Scenario, under } from "../scenario.ts";
import { catalogueOf, timeImport } from "../timed-work.ts";

const PEERS: Tool[] = ["sharp", "eleventy-img", "ipx"];

interface Race {
  /** The fastest peer's time over Penstock's. */
  ratio: number;
  rates: string;
  ours: Map<string, Buffer>;
  /** The first peer's outputs. */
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
  const { times, made } = await stoppingAfter(async () => {
    const racers = new Map<string, Racer>([["Penstock", await penstockRacer(system, preset, urls)]]);
    for (const tool of tools) racers.set(tool, await peerRacer(tool, tuned, preset, urls));
    const timed = [...racers].map(([name, racer]) => [name, () => flushDisks().then(racer.run)]);
    const times = await interleaved<string>(runs, Object.fromEntries(timed));
    return { times, made: await Promise.all([...racers.values()].map((racer) => racer.outputs())) };
  });
  const [ours = new Map(), theirs = new Map()] = made;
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

export const defaultPreset: Scenario = async function* ({ corpus, runs }) {
  const system = await newStack();
  const ratios: number[] = [];
  for (const set of await loadSets(corpus)) {
    const result = await race(system, runs, DEFAULT_PRESET, await serveSet(set), PEERS);
    ratios.push(result.ratio);
    yield atLeast(`default preset, ${set.name}`, result.ratio, 2, result.rates);
    yield under("… more bytes than sharp", 100 * (bytesOf(result.ours) / bytesOf(result.theirs) - 1), 5, "%");
    yield under("… SSIM below sharp's, at the worst size", await worstLoss(set, result), 0.005, "");
  }
  yield atLeast("default preset, geometric mean", Math.exp(sum(ratios.map(Math.log)) / ratios.length), 2.5);
};

export const sameSettings: Scenario = async function* ({ corpus, runs }) {
  const system = await newStack();
  for (const set of await loadSets(corpus)) {
    const { ratio, rates } = await race(system, runs, DEFAULT_PRESET, await serveSet(set), PEERS, true);
    yield {
      what: `peers with Penstock's settings, ${set.name}`,
      measured: `${ratio.toFixed(2)}x (${rates})`,
    };
  }
};

export const stackCost: Scenario = async function* ({ corpus, runs }) {
  const system = await newStack();
  for (const set of await loadSets(corpus)) {
    const { ratio } = await race(system, runs, DEFAULT_PRESET, await serveSet(set, 96, 0), ["renderer"]);
    yield under(`the stack over the bare renderer, ${set.name}`, 100 * (1 / ratio - 1), 10, "%");
  }
};

export const oneOutput: Scenario = async function* ({ corpus, runs }) {
  const preset = Preset.parse({ variants: { only: { widths: [512], formats: ["jpeg"] } } });
  const collector = stopLater(await startOtlpReceiver(), (each) => each.stop());
  const system = await newStack({ env: { OTEL_EXPORTER_OTLP_ENDPOINT: collector.url } });
  for (const set of await loadSets(corpus)) {
    const urls = await serveSet(set, 200, 1700);
    const { ratio, rates } = await race(system, runs, preset, urls, ["sharp"]);
    if (collector.read().spans.splice(0).length < urls.length)
      throw new Error("the items' spans were not exported");
    yield atLeast(`one 512 px JPEG, ${set.name}`, ratio, 0.9, rates);
  }
};

export const unchanged: Scenario = async function* ({ corpus, runs }) {
  const system = await newStack();
  for (const set of await loadSets(corpus)) {
    const catalogue = catalogueOf(await serveSet(set, 120, 0));
    const ratios: number[] = [];
    for (let run = 0; run < runs; run++) {
      const tenant = await system.tenant(UNLIMITED);
      const time = async (): Promise<number> => (await timeImport(tenant, "thumbnail", catalogue)).time;
      ratios.push((await time()) / (await time()));
    }
    yield atLeast(`the same catalogue again, ${set.name}`, median(ratios), 20);
  }
};
