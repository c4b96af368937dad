import { type ImageHost, startImageHost } from "@penstock/testkit/image-host";
import { makeImage } from "@penstock/testkit/images";
import { mockProfile } from "@penstock/testkit/mock-profile";
import { type MockProvider, startMockProvider } from "@penstock/testkit/mock-provider";
import {
  type Browser,
  launchBrowser,
  type Page,
  type Visit,
  visit,
} from "@penstock/testkit/observers/browser";
import { type System, startSystem, type TestTenant } from "@penstock/testkit/system";
import { until } from "@penstock/testkit/until";
import { afterAll, afterEach, beforeAll, expect } from "vitest";

// Importing this file gives a test file a stack and a browser of its own.

export let system: System;
export let host: ImageHost;
export let provider: MockProvider;
let browser: Browser;
export const visits: Visit[] = [];

beforeAll(async () => {
  [browser, host, provider] = await Promise.all([launchBrowser(), startImageHost(), startMockProvider()]);
  host.serve("/ok.jpg", await makeImage({ width: 500, height: 400 }));
  system = await startSystem({
    profiles: { model: mockProfile(provider) },
    env: {
      PENSTOCK_MAX_FAILURES: "2",
      PENSTOCK_BACKOFF_MS: "20",
      PENSTOCK_TRACE_URL: "http://traces.test/{traceId}",
    },
  });
});

afterAll(async () => {
  await browser?.close();
  await system?.stop();
  await Promise.all([host?.stop(), provider?.close()]);
});

// Whatever a test did, no page broke its policy, logged an error, left the server or put a key in a URL.
afterEach(async () => {
  const ended = visits.splice(0);
  await Promise.all(ended.map(({ page }) => page.context().close()));
  expect(ended.flatMap(({ complaints }) => complaints)).toEqual([]);
  const requests = ended.flatMap((each) => each.requests).map((url) => url.replace(/#.*/, ""));
  expect(
    requests.filter((url) => !url.startsWith(system.info.url) || url.includes(system.info.adminKey)),
  ).toEqual([]);
});

export async function open(fragment: string, options?: Parameters<typeof visit>[2]) {
  const opened = await visit(browser, `${system.info.url}/${fragment}`, options);
  visits.push(opened);
  return opened;
}

export async function signedIn(key: string, path?: string, options?: Parameters<typeof visit>[2]) {
  const { page } = await open(`#key=${key}`, options);
  await heading(page, "Overview").waitFor();
  if (path) await go(page, path);
  return page;
}

export const go = (page: Page, path: string) => page.goto(`${system.info.url}/#${path}`);
export const heading = (page: Page, name: string) => page.getByRole("heading", { name, level: 1 });
export const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
export const click = (page: Page, role: "link" | "button", name: string) =>
  page.getByRole(role, { name }).first().click();
export const shows = (within: Pick<Page, "getByText">, text: string | RegExp) =>
  within.getByText(text).first().waitFor();

export async function choose(
  page: Page,
  ...files: [name: string, mimeType: string, content: string | Buffer][]
) {
  const chooser = page.waitForEvent("filechooser");
  await click(page, "button", "Choose files");
  await (await chooser).setFiles(
    files.map(([name, mimeType, content]) => ({ name, mimeType, buffer: Buffer.from(content) })),
  );
}

export async function pictureLoads(page: Page) {
  const picture = page.locator("main img").first();
  await picture.scrollIntoViewIfNeeded();
  await until("the picture", () => picture.evaluate((image) => image.naturalWidth > 0));
}

export async function thumbnails(shop: TestTenant, ...refs: string[]) {
  const items = refs.map((ref) => ({
    ref,
    url: `${host.url}/${ref.startsWith("GONE") ? "gone" : "ok"}.jpg`,
  }));
  return shop.wait((await shop.submit({ kind: "thumbnail", items })).id);
}

export async function summaries(desk: TestTenant, ...refs: string[]) {
  const items = refs.map((ref) => ({ ref, text: `${ref} says that the parcel is late.` }));
  return desk.wait((await desk.submit({ kind: "summary", items })).id);
}
