import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { CLI } from "@penstock/testkit/built-apps";
import { noteDeadlocksOfStack } from "@penstock/testkit/run/deadlocks";
import { collect } from "@penstock/testkit/system";
import { until } from "@penstock/testkit/until";
import { expect, test } from "vitest";
import { click, go, heading, open, region, shows, signedIn, system, thumbnails, visits } from "./setup.ts";

test("a tenant's key sees that tenant alone, whatever address is typed", async () => {
  const [shop, rival] = [await system.tenant(), await system.tenant()];
  await thumbnails(shop, "OURS");
  const theirs = await thumbnails(rival, "THEIRS");
  const page = await signedIn(shop.key);
  await shows(region(page, "Batches"), "1 succeeded");
  expect(await page.locator("body").innerText()).not.toMatch(
    new RegExp(`Workers|Reconciliation|All tenants|${rival.id}`),
  );
  await go(page, "/search?text=THEIRS");
  await shows(page, "No ref starts with");
  await go(page, "/reconciliations");
  await heading(page, "Not found").waitFor();
  await go(page, `/tenants/${rival.id}/batches/${theirs.id}`);
  await shows(page, "There is no such tenant.");
  expect(visits[0].complaints.splice(0)).toEqual([expect.stringContaining("404")]);
});

test("a sign-in link leaves no key in the address, a new tab is signed in too, and signing out ends both", async () => {
  const page = await signedIn(system.info.adminKey);
  expect(page.url()).toBe(`${system.info.url}/#/`);
  const second = await page.context().newPage();
  await go(second, "/usage");
  await heading(second, "Usage").waitFor();
  await click(second, "button", "Admin");
  await second.getByRole("menuitem", { name: "Sign out" }).click();
  for (const tab of [page, second]) {
    await tab.getByRole("button", { name: "Sign in" }).waitFor();
    expect(await tab.evaluate(() => JSON.stringify([sessionStorage, localStorage]))).not.toContain(
      system.info.adminKey,
    );
  }
});

test("the form says that a key is wrong, and a revoked key is signed out", async () => {
  const shop = await system.tenant();
  const { page, complaints } = await open("");
  for (const [key, seen] of [
    ["wrong", "The key is wrong"],
    [shop.key, "No batches yet"],
  ]) {
    await page.getByLabel("Key", { exact: true }).fill(key);
    await page.keyboard.press("Enter");
    await shows(page, seen);
  }
  const [{ id }] = await collect(system.admin.keys.list(shop.id));
  await system.admin.keys.revoke(shop.id, id);
  await shows(page, "has been revoked");
  expect(complaints.splice(0).filter((complaint) => !complaint.includes("401"))).toEqual([]);
});

test("the policy stops a script and a style that get into the page", async () => {
  const { page, complaints } = await open("");
  await page.getByRole("button", { name: "Sign in" }).waitFor();
  await page.evaluate(() =>
    document.body.insertAdjacentHTML(
      "beforeend",
      "<style>body{display:none}</style><img src=data:, onerror=window.ran=true>",
    ),
  );
  for (const directive of ["script-src", "style-src"])
    await until(directive, () =>
      complaints.some((complaint) => complaint.startsWith(`violated ${directive}`)),
    );
  expect(await page.evaluate(() => [window.ran, getComputedStyle(document.body).display])).toEqual([
    undefined,
    "block",
  ]);
  await page.context().close();
  complaints.length = 0;
});

test("the page has a new nonce each time, and its files are compressed and cached for ever", async () => {
  const [first, second] = [await fetch(system.info.url), await fetch(system.info.url)];
  const policy = first.headers.get("content-security-policy");
  expect(policy).toMatch(/^default-src 'none'; script-src 'self';.*frame-ancestors 'none'$/);
  expect(policy).not.toMatch(/unsafe/);
  expect(second.headers.get("content-security-policy")).not.toBe(policy);

  const script = /assets\/[^"]+\.js/.exec(await first.text())?.[0];
  const { headers } = await fetch(`${system.info.url}/${script}`);
  expect(headers.get("content-encoding")).toBe("gzip");
  expect(headers.get("cache-control")).toContain("immutable");
  expect((await fetch(`${system.info.url}/assets/..%2Findex.html`)).status).toBe(404);
});

test("the link that up prints signs in", async () => {
  const data = await mkdtemp(join(tmpdir(), "penstock-up-"));
  const up = spawn(process.execPath, [CLI, "up", "--port", "0", "--data", data]);
  const { page } = await open("");
  try {
    const [printed] = await once(up.stdout, "data");
    await page.goto(/Console: +(\S+)/.exec(printed)?.[1]);
    await shows(region(page, "Workers"), "thumbnail");
  } finally {
    await page.context().close();
    // Its requests went to a server of its own.
    visits[0].requests.length = 0;
    up.kill();
    await once(up, "exit");
    noteDeadlocksOfStack(data);
    await rm(data, { recursive: true });
  }
});

test("trace prints the link to the trace for the admin, and no host's name for a tenant", async () => {
  const shop = await system.tenant();
  await thumbnails(shop, "MUG");
  const [{ id, traceId }] = await collect(shop.items.find("MUG"));
  const trace = async (key: string) => {
    const env = { PENSTOCK_URL: system.info.url, PENSTOCK_API_KEY: key };
    return (await promisify(execFile)(process.execPath, [CLI, "trace", id, "--tenant", shop.id], { env }))
      .stdout;
  };
  expect(await trace(system.info.adminKey)).toMatch(new RegExp(`http://traces.test/${traceId}.* on `, "s"));
  expect(await trace(shop.key)).not.toMatch(/traces\.test| on /);
});
