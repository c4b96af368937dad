import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { makeImage, readImage } from "@penstock/testkit/images";
import { expect } from "vitest";
import { ticket } from "./tenants.ts";

/** Runs the release's main commands as a new tenant, `scripts`, and checks what they print and save. */
export async function useReleasedCli({ releasedCli, adminKey, folder, host }) {
  const asAdmin = async (...words) => JSON.parse(await releasedCli(adminKey, ...words, "--json"));
  await asAdmin("tenants", "create", "scripts", "--profile", "paid");
  const { key } = await asAdmin("keys", "create", "scripts");
  const print = (...words) => releasedCli(key, ...words);
  const json = async (...words) => JSON.parse(await print(...words, "--json"));

  async function thumbnails() {
    await mkdir(join(folder, "photos"));
    await writeFile(join(folder, "photos/jug.jpg"), await makeImage({ seed: "jug" }));
    const url = host.serve("/cli/cup.jpg", await makeImage({ seed: "cup" }));
    await writeFile(join(folder, "catalogue.csv"), `sku,image\nCUP-1,${url}\n`);

    // The docs promise that `presets put` takes what `presets get` prints.
    await print("presets", "put", "small", JSON.stringify({ variants: { card: { widths: [32] } } }));
    await print("presets", "put", "copy", await print("presets", "get", "small"));
    await print("thumbnails", "catalogue.csv", "photos", "--preset", "copy", "--out", "out");
    for (const name of ["CUP-1", "jug"]) {
      const saved = await readFile(join(folder, "out/thumbnails", name, "card-32.webp"));
      expect(await readImage(saved)).toMatchObject({ format: "webp", width: 32 });
    }
    await print("presets", "regenerate", "small");
  }

  async function summaries() {
    await writeFile(join(folder, "tickets.csv"), `id,text\nC-1,${ticket("C-1").text}\n`);
    await print("summarize", "tickets.csv", "--out", "summaries.jsonl");
    const item = JSON.parse(await readFile(join(folder, "summaries.jsonl"), "utf8"));
    expect(item).toMatchObject({ ref: "C-1", state: "succeeded", summary: expect.any(String) });

    expect(await json("status", item.batchId)).toMatchObject({ status: "succeeded" });
    expect(await print("items", item.batchId)).toContain("C-1");
    expect(await print("results", item.batchId, "--format", "csv")).toContain(item.summary);
    expect(await print("trace", item.id)).toContain(item.traceId);
    expect(await print("usage")).toContain("C-1");
    expect(await json("remove", "C-1")).toEqual({ removed: ["C-1"], notFound: [] });
  }

  await Promise.all([thumbnails(), summaries()]);
  expect((await json("batches")).data.map(({ status }) => status)).toEqual(Array(3).fill("succeeded"));

  await asAdmin("tenants", "set", "scripts", "--budget-usd", "50", "limits.thumbnail.concurrency=8");
  const settings = await json("tenants", "get");
  expect(settings).toMatchObject({ profile: "paid", limits: { thumbnail: { concurrency: 8 } } });
  expect(Number(settings.budget.usd)).toBe(50);
  expect(await releasedCli(adminKey, "tenants", "list")).toContain("scripts");
  expect(await asAdmin("reconcile", "--dry-run")).toMatchObject({ status: "finished" });
}
