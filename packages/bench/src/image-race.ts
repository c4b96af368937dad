import { mkdtemp, readdir, readFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import type { Preset } from "@penstock/contracts";
import { serviceEnv } from "@penstock/local-stack";
import { collect, type System, UNLIMITED } from "@penstock/testkit/system";
import { quickest } from "./measure.ts";
import type { ImageTask, Tool } from "./peers/image-tools.ts";
import { startPeer } from "./peers/peer.ts";
import { newFolder } from "./resources.ts";
import { catalogueOf, timeImport } from "./timed-work.ts";

/** Penstock or a peer, making a preset's outputs. Each run starts with nothing to reuse. */
export interface Racer {
  run(): Promise<number>;
  /** The last run's files, by `{index}-{width}.{format}`. */
  outputs(): Promise<Map<string, Buffer>>;
}

export async function penstockRacer(system: System, preset: Preset, urls: string[]): Promise<Racer> {
  let outputs: Racer["outputs"] = async () => new Map();
  async function run(sources: string[]): Promise<number> {
    const tenant = await system.tenant(UNLIMITED);
    await tenant.presets.put("default", preset);
    const { time, batchId } = await timeImport(tenant, "thumbnail", catalogueOf(sources));
    outputs = async () => {
      const files = new Map<string, Buffer>();
      for (const [index, item] of (await collect(tenant.batches.items(batchId))).entries()) {
        for (const { requestedWidth, format, key } of item.outputs ?? []) {
          files.set(`${index}-${requestedWidth}.${format}`, Buffer.from(await tenant.download(key)));
        }
      }
      return files;
    };
    return time;
  }
  await run(warmUp(urls));
  return { run: () => run(urls), outputs: () => outputs() };
}

const warmUp = (urls: string[]): string[] =>
  urls.slice(0, Math.max(4 * availableParallelism(), urls.length / 4));

/** A tool at the concurrency that suits it best. */
export async function peerRacer(tool: Tool, tuned: boolean, preset: Preset, urls: string[]): Promise<Racer> {
  const cores = availableParallelism();
  const ours = serviceEnv("thumbnail-worker");
  // Given a limit on arenas, sharp would spread each image over all cores, which is slower.
  const { MALLOC_ARENA_MAX: _, ...allocator } = ours;
  const env =
    tool === "renderer"
      ? ours
      : { ...(tuned && allocator), UV_THREADPOOL_SIZE: String(Math.max(4, cores + 2)) };
  const timePeer = startPeer<ImageTask>(new URL("peers/image-tools.ts", import.meta.url), env);
  const root = await newFolder();
  const variants = Object.values(preset.variants);
  const shape = {
    widths: variants.flatMap((variant) => variant.widths),
    formats: variants[0]?.formats ?? [],
  };
  let folder = root;
  async function run(sources: string[], concurrency: number): Promise<number> {
    folder = await mkdtemp(join(root, "run-"));
    return timePeer({ tool, tuned, urls: sources, folder, concurrency, ...shape });
  }

  await run(urls.slice(0, cores), cores);
  const concurrency = await quickest([cores, 4 * cores], (each) => run(warmUp(urls), each));
  return {
    run: () => run(urls, concurrency),
    outputs: async () =>
      new Map(
        await Promise.all(
          (await readdir(folder)).map(async (name) => [name, await readFile(join(folder, name))] as const),
        ),
      ),
  };
}
