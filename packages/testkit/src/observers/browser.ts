import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { promisify } from "node:util";
import { commandsIn, pathFolders } from "@penstock/local-stack/servers";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";

export type { Browser, Page };

const COMMANDS = ["chromium", "chromium-browser", "google-chrome"];
const MAC_APPS = ["Chromium", "Google Chrome"].map(
  (name) => `/Applications/${name}.app/Contents/MacOS/${name}`,
);

const onPath = (commands: string[]): string[] => commandsIn(pathFolders(process.env), commands);
const installed = (): string | undefined => [...onPath(COMMANDS), ...MAC_APPS].find(existsSync);

async function findChromium(): Promise<string> {
  const present = process.env.PENSTOCK_CHROMIUM || installed();
  if (present) return present;
  const [apt] = onPath(["apt-get"]);
  if (apt && process.getuid?.() === 0) {
    console.error("Chromium is not on this machine. Installing it with apt.");
    const options = {
      env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" },
      maxBuffer: 64 * 1024 * 1024,
    };
    for (const args of [
      ["update"],
      ["install", "-y", "--no-install-recommends", "chromium", "fonts-liberation"],
    ])
      await promisify(execFile)(apt, args, options);
  }
  const path = installed();
  if (path) return path;
  const command =
    process.platform === "darwin" ? "brew install --cask google-chrome" : "sudo apt-get install chromium";
  throw new Error(
    `The console's tests need Chromium, on PATH or named by PENSTOCK_CHROMIUM.\nRun: ${command}`,
  );
}

export async function launchBrowser(): Promise<Browser> {
  return chromium.launch({ executablePath: await findChromium(), args: ["--disable-gpu", "--disable-quic"] });
}

export interface Visit {
  page: Page;
  /** Console errors, uncaught exceptions, policy violations and dialogs, from every tab of the visit. */
  complaints: string[];
  /** The URL of every request. */
  requests: string[];
}

/** Opens `url` in a profile of its own. */
export async function visit(browser: Browser, url: string, options?: BrowserContextOptions): Promise<Visit> {
  const context = await browser.newContext({
    viewport: { width: 1200, height: 800 },
    locale: "en-GB",
    ...options,
  });
  const complaints: string[] = [];
  const requests: string[] = [];
  context
    .on("console", (message) => message.type() === "error" && complaints.push(message.text()))
    .on("weberror", (thrown) => complaints.push(String(thrown.error())))
    .on("request", (request) => requests.push(request.url()))
    .on("dialog", (dialog) => {
      complaints.push(`dialog: ${dialog.message()}`);
      return dialog.dismiss();
    });
  // A violation that a script catches, such as a refused eval, is not otherwise logged.
  await context.addInitScript(
    `addEventListener("securitypolicyviolation", (event) => console.error("violated", event.violatedDirective, event.blockedURI))`,
  );
  const page = await context.newPage();
  await page.goto(url);
  return { page, complaints, requests };
}
